{{ config(meta={'follows_budgets': true}) }}

{% set slice = 'series_key, slice, value' %}
{% set kinds = [('missed', 'violations', 'max_missed'), ('false_blocks', 'clean', 'max_false_blocks')] %}

with

pairs as (
    select * from {{ ref('recommendations') }}
    where scope = 'dataset' and rule_group = '(all)' and t_allow is not null
),

items as (
    select
        items.*,
        {{ decision(
            'items.risk', oriented('pairs.t_allow', 'pairs.is_high_safe'), oriented('pairs.t_block', 'pairs.is_high_safe')
        ) }} as decision
    from {{ ref('int_items') }} as items
    inner join pairs on items.series_key = pairs.series_key
),

sliced as (
    select
        items.*,
        slices.slice,
        slices.value
    from items
    inner join {{ ref('stg_item_slices') }} as slices on {{ same('items', 'slices', 'folder_key, line') }}

    union all

    select
        *,
        '(group)' as slice,
        item_group as value
    from items
    where item_group is not null
),

-- Items that have no cluster are units of one, as many `copies` as there are of them.
cells as (
    select
        {{ slice }},
        cluster,
        label,
        decision,
        count(*) as items
    from sliced
    group by {{ slice }}, cluster, label, decision
),

units as (
    select
        {{ slice }},
        case when cluster is null then sum(items) else 1 end as copies,
        {% for count, condition in [
            ('escalations', "decision = 'escalate'"), ('violations', 'label'), ('clean', 'not label'),
            ('missed', "label and decision = 'allow'"), ('false_blocks', "not label and decision = 'block'"),
        ] %}
            sum(case when {{ condition }} then items else 0 end) / copies as unit_{{ count }},
        {% endfor %}
        sum(items) / copies as unit_items
    from cells
    group by
        {{ slice }}, cluster, case when cluster is null then label end, case when cluster is null then decision end
),

sums as (
    select
        {{ slice }},
        {% for errors, trials, _ in kinds %}
            {{ total('copies * unit_' ~ errors) }} as {{ errors }},
            sum(copies * power(unit_{{ errors }}, 2)) as {{ errors }}_squares,
            sum(copies * unit_{{ errors }} * unit_{{ trials }}) as {{ errors }}_products,
            {{ total('copies * unit_' ~ trials) }} as {{ trials }},
            sum(copies * power(unit_{{ trials }}, 2)) as {{ trials }}_squares,
            sum(copies * power(unit_{{ trials }}, 3)) as {{ trials }}_cubes,
        {% endfor %}
        {{ total('copies * unit_items') }} as items,
        {{ total('copies * unit_escalations') }} as escalations
    from units
    group by {{ slice }}
),

-- Among many slices one is over by chance, so all the lower bounds of a judge share one risk of 5%.
effects as (
    select
        *,
        {% for errors, trials, _ in kinds %}
            {{ design_effect(errors, trials) }} as {{ errors }}_effect,
        {% endfor %}
        0.05e0 / greatest(sum(least(violations, 1) + least(clean, 1)) over (partition by series_key), 1) as risk
    from sums
),

quantiles as (
    select
        *,
        {{ normal_quantile('risk') }} as z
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
    {{ ratio('bounded.missed', 'bounded.violations') }} as missed_rate,
    bounded.missed_lower as missed_at_least,
    bounded.missed_lower > pairs.max_missed as is_over_missed,
    bounded.clean,
    bounded.false_blocks,
    {{ ratio('bounded.false_blocks', 'bounded.clean') }} as false_block_rate,
    bounded.false_blocks_lower as false_blocks_at_least,
    bounded.false_blocks_lower > pairs.max_false_blocks as is_over_false_blocks
from bounded
inner join pairs on bounded.series_key = pairs.series_key
order by pairs.series_key, bounded.slice, bounded.value
