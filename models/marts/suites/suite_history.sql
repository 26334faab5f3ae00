with

suite_runs as (
    select * from {{ ref('int_suite_runs') }}
),

cases as (
    select
        *,
        case when mode = 'offline' and status != 'skipped' then elapsed_ms end as offline_ms,
        -- A missing cost is unknown only for a live case that ran. For any other case it is 0.
        case when mode = 'live' and status != 'skipped' then cost_usd else coalesce(cost_usd, 0) end as known_usd
    from {{ ref('suite_cases') }}
),

live_types as (
    select
        subject,
        version,
        {{ count_where('is_under_bar') }} as live_types_under_bar
    from {{ ref('suite_scores') }}
    group by subject, version
),

runs as (
    select
        suite_runs.subject,
        suite_runs.version,
        suite_runs.observed_at,
        suite_runs.is_current,
        suite_runs.commit_id,
        suite_runs.dataset_hash,
        suite_runs.model,
        suite_runs.cases_left_out,
        suite_runs.p50_budget_ms,
        suite_runs.p95_budget_ms,
        {{ count_where("cases.status = 'passed'") }} as passed,
        {{ count_where("cases.status = 'failed'") }} as failed,
        {{ count_where("cases.status = 'skipped'") }} as skipped,
        {{ count_where("cases.status != 'skipped'") }} as total,
        {{ percentile('cases.offline_ms', 0.5) }} as p50_ms,
        {{ percentile('cases.offline_ms', 0.95) }} as p95_ms,
        {{ complete('sum', 'cases.known_usd') }} as cost_usd,
        {{ count_where("cases.mode = 'offline' and cases.status = 'failed'") }} as offline_failed
    from suite_runs
    left join cases on suite_runs.subject = cases.subject and suite_runs.version = cases.version
    group by all
),

bars as (
    select
        runs.*,
        coalesce(live_types.live_types_under_bar, 0) as live_types_under_bar,
        cast(coalesce(runs.p50_ms > runs.p50_budget_ms, false) as bigint)
        + cast(coalesce(runs.p95_ms > runs.p95_budget_ms, false) as bigint) as budgets_breached
    from runs
    left join live_types on runs.subject = live_types.subject and runs.version = live_types.version
),

sized as (
    select
        *,
        total + skipped + cases_left_out as listed,
        case
            when dataset_hash is not null
                then max(total + skipped) over (partition by subject, dataset_hash order by observed_at, version)
        end as most_listed
    from bars
),

judged as (
    select
        *,
        offline_failed + live_types_under_bar + budgets_breached as failures,
        -- A case that is corrupt or absent may have been a failure.
        case
            when cases_left_out > 0 then 'cases_left_out'
            when total = 0 then 'no_case_ran'
            when listed < most_listed then 'fewer_cases'
        end as doubt
    from sized
)

select
    subject,
    version,
    observed_at,
    is_current,
    commit_id,
    dataset_hash,
    model,
    cases_left_out,
    passed,
    failed,
    skipped,
    total,
    p50_ms,
    p95_ms,
    cost_usd,
    offline_failed,
    live_types_under_bar,
    budgets_breached,
    failures,
    failures = 0 and doubt is null as is_held,
    doubt,
    {% for figure in ['passed', 'failed', 'failures', 'p50_ms', 'p95_ms'] %}
        {{ figure }} - lag({{ figure }}) over alike as {{ figure }}_change,
    {% endfor %}
    lag(version) over alike as previous_version,
    most_listed
from judged
window alike as (partition by subject, dataset_hash, model order by observed_at, version)
order by subject, version
