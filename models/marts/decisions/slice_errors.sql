{{ config(meta={'follows': 'budgets'}) }}

{% set slice = 'series_key, slice, value' %}
{% set kinds = [('missed', 'violations', 'max_missed'), ('false_blocks', 'clean', 'max_false_blocks')] %}

with

pairs as (
    select * from {{ ref('int_best_thresholds') }}
    where rule = '(all)'
),

scores as (
    select
        scores.*,
        {{ decision('scores.risk', 'pairs.allow_risk', 'pairs.block_risk', 'pairs.has_queue', 'scores.is_answered') }}
            as decision
    from {{ ref('int_slice_scores') }} as scores
    inner join pairs on scores.series_key = pairs.series_key
),

units as (
    select
        {{ slice }},
        copies,
        {% for count, condition in [
            ('violations', 'label'), ('missed', "label and decision = 'allow'"),
            ('clean', 'not label'), ('false_blocks', "not label and decision = 'block'"),
        ] %}
            sum(case when {{ condition }} then labels else 0 end) as {{ count }},
            sum(case when {{ condition }} then mass else 0 end) as unit_{{ count }},
        {% endfor %}
        sum(case when decision = 'escalate' then items else 0 end) as escalations,
        sum(items) as items
    from scores
    group by {{ slice }}, unit, copies
),

sums as (
    select
        {{ slice }},
        {% for errors, trials, _ in kinds %}
            {% for count in [errors, trials] %}
                {{ total(count) }} as {{ count }},
                sum(unit_{{ count }}) as {{ count }}_mass,
                {{ unit_products('unit_' ~ count, 'unit_' ~ count) }} as {{ count }}_squares,
            {% endfor %}
            {{ unit_products('unit_' ~ errors, 'unit_' ~ trials) }} as {{ errors }}_products,
            {{ typical_unit('unit_' ~ trials) }} as {{ trials }}_unit,
        {% endfor %}
        {{ total('items') }} as items,
        {{ total('escalations') }} as escalations
    from units
    group by {{ slice }}
),

-- Among many slices, one would be over budget by chance. So divide the 5% significance level among all of a judge's
-- lower bounds (Bonferroni). The (days) slices are checked every day, so they use daily_risk instead.
effects as (
    select
        *,
        {% for errors, trials, _ in kinds %}
            {{ design_effect(errors, trials, trials ~ '_unit', z_one_sided()) }} as {{ errors }}_effect,
        {% endfor %}
        sum(least(violations, 1) + least(clean, 1)) over (partition by series_key, slice = '(days)') as bounds,
        case when slice = '(days)' then {{ daily_risk() }} else 0.05e0 / greatest(bounds, 1) end as bound_risk
    from sums
),

quantiles as (
    select
        *,
        {{ normal_quantile('bound_risk') }} as z
    from effects
),

bounded as (
    select
        *,
        {{ clustered_lower_bound('missed', 'violations') }} as missed_lower,
        {{ clustered_lower_bound('false_blocks', 'clean') }} as false_blocks_lower
    from quantiles
)

select
    {{ series_columns('series') }},
    bounded.slice,
    bounded.value,
    bounded.items,
    bounded.escalations,
    {{ ratio('bounded.escalations', 'bounded.items') }} as escalation_rate,
    bounded.violations,
    bounded.missed,
    {{ weighted_rate('bounded.missed', 'bounded.violations') }} as missed_rate,
    bounded.missed_lower as missed_at_least,
    bounded.missed_lower > budgets.max_missed as is_over_missed,
    bounded.clean,
    bounded.false_blocks,
    {{ weighted_rate('bounded.false_blocks', 'bounded.clean') }} as false_block_rate,
    bounded.false_blocks_lower as false_blocks_at_least,
    bounded.false_blocks_lower > budgets.max_false_blocks as is_over_false_blocks
from bounded
inner join {{ ref('int_series') }} as series on bounded.series_key = series.series_key
inner join {{ ref('int_budgets') }} as budgets on bounded.series_key = budgets.series_key
order by {{ series_order('series') }}, bounded.slice, bounded.value
