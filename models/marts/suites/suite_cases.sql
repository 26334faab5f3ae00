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
        cases.*,
        case when cases.is_offline then coalesce(cases.max_ms, suite_runs.default_max_ms) end as limit_ms
    from cases
    inner join suite_runs on cases.folder_key = suite_runs.folder_key
    anti join bad_rows on cases.folder_key = bad_rows.folder_key and cases.line = bad_rows.line
)

select
    suite_runs.suite,
    suite_runs.version,
    limited.case_id,
    suite_runs.observed_at,
    suite_runs.is_current,
    limited.type,
    coalesce(limited.mode, 'offline') as mode,
    case
        when limited.status = 'passed' and limited.elapsed_ms > limited.limit_ms then 'failed' else limited.status
    end as status,
    coalesce(limited.status = 'passed' and limited.elapsed_ms > limited.limit_ms, false) as is_too_slow,
    limited.elapsed_ms,
    limited.limit_ms as max_ms,
    limited.cost_usd,
    limited.question,
    limited.expectation
from limited
inner join suite_runs on limited.folder_key = suite_runs.folder_key
order by suite_runs.suite, suite_runs.version, limited.case_id
