{{ config(meta={'follows': 'budgets'}) }}

{# The (days) slices are checked every day, so each has the risk of a daily check. #}
{% set risk = "case when slice = '(days)' then " ~ daily_risk() ~ ' else 0.05e0 / greatest(bounds, 1) end' %}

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

bounded as (
    {{ with_slice_bounds('scores', 'series_key, slice, value', "series_key, slice = '(days)'", risk) }}
)

select
    {{ series_columns('series') }},
    bounded.slice,
    bounded.value,
    bounded.items,
    bounded.escalations,
    {{ ratio('bounded.escalations', 'bounded.items') }} as escalation_rate,
    {{ slice_error_columns('bounded', 'budgets') }}
from bounded
inner join {{ ref('int_series') }} as series on bounded.series_key = series.series_key
inner join {{ ref('int_budgets') }} as budgets on bounded.series_key = budgets.series_key
order by {{ series_order('series') }}, bounded.slice, bounded.value
