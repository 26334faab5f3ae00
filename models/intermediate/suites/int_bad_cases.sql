with

cases as (
    select
        cases.*,
        coalesce(cases.max_ms, runs.default_max_ms, runs.p50_budget_ms, runs.p95_budget_ms) is not null as has_budget
    from {{ ref('stg_cases') }} as cases
    inner join {{ ref('stg_suite_runs') }} as runs on cases.folder_key = runs.folder_key
),

checked as (
    select
        folder_key,
        file,
        line,
        case
            {{ when_not_among('status', ['passed', 'failed', 'skipped']) }}
            {{ when_not_among('mode', ['offline', 'live']) }}
            {{ when_not_amounts(['elapsed_ms', 'max_ms', 'cost_usd']) }}
            when status = 'passed' and coalesce(mode, 'offline') = 'offline' and has_budget and elapsed_ms is null
                then {{ problem('missing_field', "'an offline case passes only with an elapsed_ms'") }}
        end as problem
    from cases
)

select
    checked.folder_key,
    checked.file,
    checked.line,
    checked.problem.reason,
    checked.problem.detail
from checked
where checked.problem is not null
