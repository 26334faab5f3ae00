with

cases as (
    select
        *,
        coalesce(mode, 'offline') = 'offline' as is_offline
    from {{ ref('stg_cases') }}
),

suite_runs as (
    select * from {{ ref('int_suite_runs') }}
),

bad_rows as (
    select * from {{ ref('int_bad_cases') }}
),

limited as (
    select
        suite_runs.subject,
        suite_runs.version,
        suite_runs.observed_at,
        suite_runs.is_current,
        cases.*,
        case when cases.is_offline then coalesce(cases.max_ms, suite_runs.default_max_ms) end as limit_ms
    from cases
    inner join suite_runs on cases.folder_key = suite_runs.folder_key
    anti join bad_rows on cases.folder_key = bad_rows.folder_key and cases.line = bad_rows.line
),

judged as (
    select
        *,
        coalesce(status = 'passed' and elapsed_ms > limit_ms, false) as is_too_slow,
        case when is_too_slow then 'failed' else status end as result
    from limited
),

remembered as (
    select
        *,
        max(case when result = 'passed' then version end) over earlier as last_passed_version
    from judged
    window
        earlier as (
            partition by subject, case_id order by observed_at, version rows between unbounded preceding and 1 preceding
        )
)

select
    subject,
    version,
    case_id,
    observed_at,
    is_current,
    type,
    coalesce(mode, 'offline') as mode,
    result as status,
    is_too_slow,
    elapsed_ms,
    limit_ms as max_ms,
    cost_usd,
    question,
    expectation,
    last_passed_version,
    result = 'failed' and last_passed_version is not null as is_regressed
from remembered
order by subject, version, case_id
