{{ keep_by('series_key', 'int_series_sources') }}

{% set amounts = [
    'items', 'violations', 'clean', 'violations_mass', 'clean_mass', 'first_half', 'first_half_violations',
    'squared_weights', 'squared_error', 'lost_violations', 'lost_clean',
    'missed_squares', 'missed_products', 'missed_unreached', 'missed_reached', 'missed_weights',
    'false_blocks_squares', 'false_blocks_products', 'false_blocks_unreached', 'false_blocks_reached',
    'false_blocks_weights',
] %}
{% set columns = {
    'series_key': 'series_key', 'cell': 'cell', 'ranked_at': 'cell', 'lowest_risk': 'null', 'highest_risk': 'null',
} %}
{% for amount in amounts %}
    {% do columns.update({amount: 0}) %}
{% endfor %}

with

units as (
    select
        series_key,
        unit,
        label,
        sum(mass) as mass
    from {{ due('int_weighted_scores') }}
    where slice is null and unit >= 0
    group by series_key, unit, label
),

-- Each row gets what it adds to the sums of its unit that design_effect reads. A threshold reaches a unit's violations
-- from the safest up, and its clean items from the riskiest down.
labelled as (
    select
        scores.*,
        scores.mass * coalesce(units.mass, scores.mass) / scores.copies as products,
        scores.mass * (2 * (sum(scores.mass) over reached) - scores.mass) / scores.copies as squares
    from {{ due('int_weighted_scores') }} as scores
    left join units on {{ same('scores', 'units', 'series_key, unit, label') }}
    where scores.slice is null
    window reached as (
        partition by scores.series_key, scores.unit, scores.label
        order by case when scores.label then scores.cell else -scores.cell end nulls last
        rows unbounded preceding
    )
),

levels as (
    select * from {{ due('int_strata') }}
    where population = 'items' and scored > 0
),

lost as (
    select
        lost.*,
        greatest({{ grid_fineness('lost.risk', scale_width('series.scale')) }}, series.least_fineness) as fineness
    from {{ due('int_left_out_items') }} as lost
    inner join {{ ref('int_series') }} as series on lost.series_key = series.series_key
),

stacked as (
    select
        {{ padded(columns, {'lowest_risk': 'lowest_risk', 'highest_risk': 'highest_risk', 'items': 'items'}) }}
    from ({{ by_series(ref('int_score_cells')) }})
    where slice is null and is_in_use

    union all

    select
        {{ padded(columns, {
            'ranked_at': 'ranked_at', 'lowest_risk': 'lowest_risk', 'highest_risk': 'highest_risk', 'items': 'uncounted',
            'violations': 'case when label then items else 0 end',
            'clean': 'case when not label then items else 0 end',
            'violations_mass': 'case when label then mass else 0 end',
            'clean_mass': 'case when not label then mass else 0 end',
            'first_half': 'case when unit % 2 = 0 then mass else 0 end',
            'first_half_violations': 'case when unit % 2 = 0 and label then mass else 0 end',
            'squared_weights': 'coalesce(mass * weight, 0)',
            'squared_error': 'mass / items * sum_squared_error',
            'missed_squares': 'case when label then squares else 0 end',
            'missed_products': 'case when label then products else 0 end',
            'false_blocks_squares': 'case when not label then squares else 0 end',
            'false_blocks_products': 'case when not label then products else 0 end',
        }) }}
    from labelled

    -- A threshold may allow the items of a level from its lowest score on, and block them up to its highest.
    {% for errors, cell in [('missed', 'lowest_cell'), ('false_blocks', 'highest_cell')] %}
        union all

        select
            {{ padded(columns, {
                'cell': cell, 'ranked_at': cell, errors ~ '_unreached': 'case when weight is null then scored else 0 end',
                errors ~ '_reached': 'case when weight is null then 0 else scored end',
                errors ~ '_weights': 'coalesce(scored * weight, 0)',
            }) }}
        from levels
    {% endfor %}

    union all

    select
        {{ padded(columns, {
            'cell': grid_cell('risk', 'fineness'), 'ranked_at': 'risk', 'lowest_risk': 'risk', 'highest_risk': 'risk',
            'lost_violations': 'possible_violations', 'lost_clean': 'possible_clean',
        }) }}
    from lost
),

points as (
    select
        series_key,
        ranked_at,
        {% for amount in amounts %}
            cast(sum({{ amount }}) as double) as {{ amount }},
        {% endfor %}
        max(cell) as cell,
        min(lowest_risk) as lowest_risk,
        max(highest_risk) as highest_risk
    from stacked
    where cell is not null
    group by series_key, ranked_at
)

select
    *,
    sum(violations_mass) over up_to as violations_mass_up_to,
    sum(clean_mass) over up_to as clean_mass_up_to,
    sum(first_half) over up_to as first_half_up_to,
    sum(first_half_violations) over up_to as first_half_violations_up_to
from points
window up_to as (partition by series_key order by ranked_at rows unbounded preceding)
