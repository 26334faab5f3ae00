{{ keep_by('series_key', 'int_series_sources') }}

{% set sums = [] %}
{% for errors in ['missed', 'false_blocks'] %}
    {% do sums.extend([errors ~ '_unreached', errors ~ '_reached', errors ~ '_weights', errors ~ '_lost']) %}
{% endfor %}
{% set columns = {'series_key': 'series_key', 'cell': 'cell', 'lowest_risk': 'null', 'highest_risk': 'null'} %}
{% do columns.update(dict.fromkeys(sums, 0)) %}

with

levels as (
    select
        strata.series_key,
        strata.weight,
        strata.scored,
        strata.lowest_cell,
        strata.highest_cell
    from {{ due('int_strata') }} as strata
    anti join {{ ref('int_rule_folders') }} as folders on strata.series_key = folders.series_key
    where strata.population = 'items' and strata.scored > 0

    union all

    select
        series_key,
        weight,
        items as scored,
        rank_risk as lowest_cell,
        rank_risk as highest_cell
    from {{ due('int_ranked_scores') }}
    where slice is null and is_answered
),

lost as (
    select
        lost.*,
        greatest({{ grid_fineness('lost.risk', scale_width('series.scale')) }}, series.least_fineness) as fineness
    from {{ due('int_left_out_items') }} as lost
    inner join {{ ref('int_series') }} as series on lost.series_key = series.series_key
    where lost.risk is not null
),

stacked as (
    -- Assume the worst: a level's items are all allowed once its lowest score is, and all blocked once its highest is.
    {% for errors, cell in [('missed', 'lowest_cell'), ('false_blocks', 'highest_cell')] %}
        select
            {{ padded(columns, {
                'cell': cell, errors ~ '_unreached': 'case when weight is null then scored else 0 end',
                errors ~ '_reached': 'case when weight is null then 0 else scored end',
                errors ~ '_weights': 'coalesce(scored * weight, 0)',
            }) }}
        from levels

        union all
    {% endfor %}

    select
        {{ padded(columns, {
            'cell': grid_cell('risk', 'fineness'), 'lowest_risk': 'risk', 'highest_risk': 'risk',
            'missed_lost': 'possible_violations', 'false_blocks_lost': 'possible_clean',
        }) }}
    from lost
)

select
    series_key,
    cell,
    {% for name in sums %}
        cast(sum({{ name }}) as double) as {{ name }},
    {% endfor %}
    min(lowest_risk) as lowest_risk,
    max(highest_risk) as highest_risk
from stacked
group by series_key, cell
