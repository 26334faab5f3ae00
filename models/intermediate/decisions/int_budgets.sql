{{ config(meta={'follows': 'budgets'}) }}

with

budgets as (
    select
        series_key,
        is_replayed,
        {{ budget('max_missed') }} as max_missed,
        {{ budget('max_false_blocks') }} as max_false_blocks,
        {{ budget('max_escalated') }} as max_escalated
    from {{ ref('int_item_series') }}
    where not is_baseline
)

select
    series_key,
    max_missed,
    max_false_blocks,
    max_escalated,
    -- A replay is of a shield that asks a person whatever it cannot decide.
    max_escalated > 0 or is_replayed as has_queue
from budgets
