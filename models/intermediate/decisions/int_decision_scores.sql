{{ config(materialized='view') }}

{% set alike = 'series_key, source_group, day, slice, value, unit, copies, label, is_answered, cell, weight' %}
{% set columns = {
    'series_key': 'series_key', 'source_group': 'source_group', 'day': 'day', 'slice': 'slice', 'value': 'value',
    'unit': 'unit', 'copies': 'copies', 'label': 'label', 'is_answered': 'cell is not null', 'cell': 'cell',
    'weight': 'weight', 'lowest_risk': 'lowest_risk', 'highest_risk': 'highest_risk', 'items': 'items',
    'labels': 'labels', 'mass': 'mass',
} %}

with

single_scores as (
    select
        {{ padded(columns, {'unit': 'null', 'copies': 1, 'label': 'null', 'weight': 'null', 'labels': 0, 'mass': 0}) }}
    from ({{ by_series(ref('int_score_cells')) }})
    where is_in_use

    union all

    select {{ padded(columns, {'items': 'uncounted', 'labels': 'case when label is null then 0 else items end'}) }}
    from {{ ref('int_weighted_scores') }}
),

scores as (
    select single_scores.* from single_scores
    anti join {{ ref('int_rule_folders') }} as folders on single_scores.series_key = folders.series_key

    union all

    select
        {{ padded(columns, {
            'is_answered': 'is_answered', 'cell': 'rank_risk', 'lowest_risk': 'rank_risk', 'highest_risk': 'rank_risk',
        }) }}
    from {{ ref('int_ranked_scores') }}
)

select
    {{ alike }},
    min(lowest_risk) as lowest_risk,
    max(highest_risk) as highest_risk,
    sum(items) as items,
    sum(labels) as labels,
    sum(mass) as mass
from scores
group by {{ alike }}
