{#
    Query, for a model that is incremental by series: the scores that thresholds are chosen on. Each row has a `cell` of
    the threshold grid, with its count of `items`, its count of `labels`, and their total weight as `mass`. If each rule
    has its own thresholds, an item's highest rank is used instead of its score.
#}
{% macro decision_scores() -%}
    {%- set columns = {
        'series_key': 'series_key', 'source_group': 'source_group', 'day': 'day', 'slice': 'slice', 'value': 'value',
        'unit': 'unit', 'copies': 'copies', 'label': 'label', 'is_answered': 'cell is not null', 'cell': 'cell',
        'weight': 'weight', 'lowest_risk': 'lowest_risk', 'highest_risk': 'highest_risk', 'items': 'items',
        'labels': 'labels', 'mass': 'mass',
    } -%}
    select single_scores.*
    from (
        select {{ padded(columns, {'unit': 'null', 'copies': 1, 'label': 'null', 'weight': 'null', 'labels': 0, 'mass': 0}) }}
        from ({{ by_series(ref('int_score_cells')) }})
        where is_in_use

        union all

        select {{ padded(columns, {'items': 'uncounted', 'labels': 'case when label is null then 0 else items end'}) }}
        from {{ due('int_weighted_scores') }}
    ) as single_scores
    anti join {{ ref('int_rule_folders') }} as folders on single_scores.series_key = folders.series_key

    union all

    select
        {{ padded(columns, {
            'is_answered': 'is_answered', 'cell': 'rank_risk', 'lowest_risk': 'rank_risk', 'highest_risk': 'rank_risk',
        }) }}
    from {{ due('int_ranked_scores') }}
{%- endmacro %}
