{{ config(meta={'follows': 'budgets'}) }}

{% set slice = 'series_key, slice, value' %}
{% set kinds = [('missed', 'violations', 'max_missed'), ('false_blocks', 'clean', 'max_false_blocks')] %}

with

pairs as (
    select * from {{ ref('recommendations') }}
    where scope = 'dataset' and rule_group = '(all)' and t_allow is not null
),

scores as (
    select
        scores.*,
        {{ decision(
            'scores.risk', oriented('pairs.t_allow', 'pairs.is_high_safe'), oriented('pairs.t_block', 'pairs.is_high_safe')
        ) }} as decision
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

-- Among many slices one is over by chance, so all the lower bounds of a judge share one risk of 5%.
effects as (
    select
        *,
        {% for errors, trials, _ in kinds %}
            {{ design_effect(errors, trials, trials ~ '_unit', z_one_sided()) }} as {{ errors }}_effect,
        {% endfor %}
        0.05e0 / greatest(sum(least(violations, 1) + least(clean, 1)) over (partition by series_key), 1) as bound_risk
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
    {{ series_columns('pairs') }},
    bounded.slice,
    bounded.value,
    bounded.items,
    bounded.escalations,
    {{ ratio('bounded.escalations', 'bounded.items') }} as escalation_rate,
    bounded.violations,
    bounded.missed,
    {{ weighted_rate('bounded.missed', 'bounded.violations') }} as missed_rate,
    bounded.missed_lower as missed_at_least,
    bounded.missed_lower > pairs.max_missed as is_over_missed,
    bounded.clean,
    bounded.false_blocks,
    {{ weighted_rate('bounded.false_blocks', 'bounded.clean') }} as false_block_rate,
    bounded.false_blocks_lower as false_blocks_at_least,
    bounded.false_blocks_lower > pairs.max_false_blocks as is_over_false_blocks
from bounded
inner join pairs on bounded.series_key = pairs.series_key
order by {{ series_order('pairs') }}, bounded.slice, bounded.value
