{#
    A label's weight starts as that of its stratum. Within a window it is then rescaled twice: so that each day's
    weights add up to that day's items, and so that each decision's weights add up to that decision's items. This keeps
    days and decisions that got more labels from being over-represented.
#}
with

cells as (
    select
        windows.window_key,
        days.day,
        days.decision,
        {{ total('days.items') }} as items,
        {{ total('days.unreached') }} as unreached,
        {{ total('days.labels') }} as labels,
        sum(days.mass) as mass
    from {{ ref('int_policy_windows') }} as windows
    inner join {{ ref('int_policy_days') }} as days
        on windows.series_key = days.series_key and days.day between windows.first_day and windows.last_day
    group by windows.window_key, days.day, days.decision
),

by_day as (
    select
        *,
        {{ ratio('sum(items - unreached) over whole', 'sum(mass) over whole') }} as day_factor
    from cells
    window whole as (partition by window_key, day)
),

by_decision as (
    select
        *,
        sum(case when day_factor is not null then items end) over whole as decided,
        sum(case when day_factor is not null then items - unreached end) over whole as reached,
        day_factor * {{ ratio('reached', 'sum(mass * day_factor) over whole') }} as factor
    from by_day
    window whole as (partition by window_key, decision)
)

select
    window_key,
    day,
    decision,
    items,
    labels,
    day_factor is not null as is_day_labelled,
    -- An item is unreached if no label has a similar score, or if its day or its decision has no label at all.
    case when factor is null then items else unreached end as unreached,
    factor,
    -- For the point estimate only, a decision's labels also represent its few unreached items.
    factor * {{ ratio('decided', 'reached') }} as full_factor
from by_decision
