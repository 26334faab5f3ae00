{# A policy is monitored on the current version, from the day it was shipped until the next policy was shipped. #}
with

policies as (
    select
        policies.policy_key,
        series.series_key,
        totals.last_day as newest_day,
        cast(policies.shipped_at as date) as from_day,
        cast(policies.replaced_at as date) as until_day
    from {{ ref('policies') }} as policies
    left join {{ ref('int_policy_series') }} as series
        on policies.policy_key = series.policy_key and series.is_of_current_version
    left join {{ ref('int_item_series') }} as totals on series.series_key = totals.series_key
    where not policies.is_retired
),

tenures as (
    select
        policies.policy_key,
        policies.series_key,
        policies.from_day,
        policies.until_day,
        max(days.day) as last_day
    from policies
    left join {{ ref('daily_rates') }} as days
        on policies.series_key = days.series_key
            and days.day between policies.from_day and policies.newest_day
            and coalesce(policies.until_day > days.day, true)
    group by policies.policy_key, policies.series_key, policies.from_day, policies.until_day
)

select
    {{ digest(['tenures.policy_key', 'lengths.days']) }} as window_key,
    tenures.policy_key,
    tenures.series_key,
    lengths.days,
    tenures.from_day,
    tenures.until_day,
    case when tenures.last_day is not null then greatest(tenures.from_day, tenures.last_day - lengths.days + 1) end
        as first_day,
    tenures.last_day
from tenures
cross join (values (7), (28)) as lengths (days)
