{#
    A threshold allows the cells under it and blocks those over it. Each amount is named for what it adds to, if the cell
    is on that side. `passed` are the clean items that are allowed. The unanswered items have a row with no cell.
#}
{{ keep_by('series_key', 'int_series_sources') }}

{% set amounts = {} %}
{% for side, is_on_side in [('allowed', 'is_answered'), ('blocked', 'true')] %}
    {% for suffix, amount in {'': 'items', '_mass': 'mass', '_weights': 'coalesce(mass * weight, 0)'}.items() %}
        {% do amounts.update({side ~ suffix: 'case when ' ~ is_on_side ~ ' then ' ~ amount ~ ' else 0 end'}) %}
    {% endfor %}
{% endfor %}
{% for kind, is_of_kind, squares in [
    ('missed', 'label and is_answered', 'rising_squares'),
    ('passed', 'not label and is_answered', 'rising_squares'),
    ('false_blocks', 'not label', 'falling_squares'),
] %}
    {% for suffix, amount in {'': 'labels', '_mass': 'mass', '_squares': squares, '_products': 'products'}.items() %}
        {% do amounts.update({kind ~ suffix: 'case when ' ~ is_of_kind ~ ' then ' ~ amount ~ ' else 0 end'}) %}
    {% endfor %}
{% endfor %}
{% set sums = amounts | list %}
{% for errors in ['missed', 'false_blocks'] %}
    {% do sums.extend([errors ~ '_unreached', errors ~ '_reached', errors ~ '_weights', errors ~ '_lost']) %}
{% endfor %}
{% set columns = {'series_key': 'series_key', 'cell': 'cell', 'lowest_risk': 'null', 'highest_risk': 'null'} %}
{% do columns.update(dict.fromkeys(sums, 0)) %}

with

scores as (
    select * from {{ due('int_decision_scores') }}
    where slice is null
),

units as (
    select
        series_key,
        unit,
        label,
        sum(mass) as mass
    from scores
    where unit >= 0
    group by series_key, unit, label
),

-- Each row gets what it adds to the sums of its unit that design_effect reads. That depends on the rows before it:
-- t_allow reaches a unit's items from the safest up, and t_block from the riskiest down.
labelled as (
    select
        scores.*,
        scores.mass * coalesce(units.mass, scores.mass) / scores.copies as products,
        scores.mass * (2 * (sum(scores.mass) over rising) - scores.mass) / scores.copies as rising_squares,
        scores.mass * (2 * (sum(scores.mass) over falling) - scores.mass) / scores.copies as falling_squares
    from scores
    left join units on {{ same('scores', 'units', 'series_key, unit, label') }}
    where scores.label is not null
    window
        rising as (
            partition by scores.series_key, scores.unit, scores.label
            order by scores.is_answered desc, scores.cell asc rows unbounded preceding
        ),
        falling as (
            partition by scores.series_key, scores.unit, scores.label
            order by scores.cell desc nulls last rows unbounded preceding
        )
),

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

{% set ends = {'lowest_risk': 'lowest_risk', 'highest_risk': 'highest_risk'} %}

stacked as (
    select {{ padded(columns, dict(ends, **amounts)) }}
    from labelled

    union all

    select {{ padded(columns, dict(ends, allowed=amounts.allowed, blocked=amounts.blocked)) }}
    from scores
    where label is null

    -- A threshold may allow the items of a level from its lowest score on, and block them up to its highest.
    {% for errors, cell in [('missed', 'lowest_cell'), ('false_blocks', 'highest_cell')] %}
        union all

        select
            {{ padded(columns, {
                'cell': cell, errors ~ '_unreached': 'case when weight is null then scored else 0 end',
                errors ~ '_reached': 'case when weight is null then 0 else scored end',
                errors ~ '_weights': 'coalesce(scored * weight, 0)',
            }) }}
        from levels
    {% endfor %}

    union all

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
