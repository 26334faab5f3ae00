with

scores as (
    select
        subject,
        version,
        type,
        observed_at,
        is_current,
        {{ count_where("status = 'passed'") }} as passed,
        {{ count_where("status != 'skipped'") }} as total,
        {{ count_where("status = 'skipped'") }} as skipped,
        {{ count_where("mode = 'live' and status = 'passed'") }} as live_passed,
        {{ count_where("mode = 'live' and status != 'skipped'") }} as live_total
    from {{ ref('suite_cases') }}
    group by subject, version, type, observed_at, is_current
),

bars as (
    select * from {{ ref('stg_live_pass_bars') }}
),

rates as (
    select
        scores.*,
        {{ ratio('scores.passed', 'scores.total') }} as pass_rate,
        {{ ratio('scores.live_passed', 'scores.live_total') }} as live_pass_rate,
        coalesce(bars.min_pass_rate, 1) as live_bar
    from scores
    left join bars on scores.type = bars.type
)

select
    *,
    live_pass_rate < live_bar as is_under_bar
from rates
order by subject, version, type
