{#
    A threshold allows the cells under it and blocks the cells over it. Each column is named after the count that the
    cell adds to when it is on that side. `passed` counts the clean items that are allowed. Unanswered items have a row
    whose cell is NULL.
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
    ('false_blocks', 'not label and cell is not null', 'falling_squares'),
] %}
    {% for suffix, amount in {'': 'labels', '_mass': 'mass', '_squares': squares, '_products': 'products'}.items() %}
        {% do amounts.update({kind ~ suffix: 'case when ' ~ is_of_kind ~ ' then ' ~ amount ~ ' else 0 end'}) %}
    {% endfor %}
{% endfor %}

with

units as (
    select
        series_key,
        unit,
        label,
        sum(mass) as mass,
        sum(case when cell is not null then mass end) as scored_mass
    from ({{ decision_scores() }})
    where slice is null and unit >= 0
    group by series_key, unit, label
),

-- Compute what each row adds to its unit's sums of squares and products, which design_effect reads. That depends on the
-- unit's earlier rows: a rising t_allow takes in items from the safest up, and a falling t_block from the riskiest
-- down.
scores_in_units as (
    select
        scores.*,
        scores.mass * coalesce(units.mass, scores.mass) / scores.copies as products,
        (sum(case when scores.is_answered then scores.mass end) over rising) - scores.mass as safer,
        coalesce(units.scored_mass - sum(scores.mass) over rising, 0) as riskier,
        scores.mass * (2 * safer + scores.mass) / scores.copies as rising_squares,
        scores.mass * (2 * riskier + scores.mass) / scores.copies as falling_squares
    from ({{ decision_scores() }}) as scores
    left join units on {{ same('scores', 'units', 'series_key, unit, label') }}
    where scores.slice is null
    window rising as (
        partition by scores.series_key, scores.unit, scores.label
        order by scores.cell nulls last rows unbounded preceding
    )
)

select
    series_key,
    cell,
    {% for name, amount in amounts.items() %}
        cast(sum({{ amount }}) as double) as {{ name }},
    {% endfor %}
    min(lowest_risk) as lowest_risk,
    max(highest_risk) as highest_risk
from scores_in_units
group by series_key, cell
