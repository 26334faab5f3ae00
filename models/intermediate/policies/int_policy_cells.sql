{#
    A label's weight follows its score. Within a window it is then scaled twice: so that each day's labels stand for that
    day's items, and so that those of each decision stand for its items. The days and the decisions that got more labels
    than others then count no more than they should.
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
    -- No label stands for some scores, nor for a decision or a day that has none.
    case when factor is null then items else unreached end as unreached,
    factor,
    -- For the estimate alone, the labels of a decision also stand for its few items that lie far from any.
    factor * {{ ratio('decided', 'reached') }} as full_factor
from by_decision
