with

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

provenance as (
    select * from {{ ref('stg_suite_runs') }}
),

left_out as (
    select * from {{ ref('left_out') }}
    where kind = 'cases'
),

cases as (
    select
        *,
        case when mode = 'offline' and status != 'skipped' then elapsed_ms end as offline_ms
    from {{ ref('suite_cases') }}
),

live_types as (
    select
        suite,
        version,
        {{ count_where('is_under_bar') }} as live_types_under_bar
    from {{ ref('suite_scores') }}
    group by suite, version
),

runs as (
    select
        datasets.dataset as suite,
        datasets.version,
        datasets.observed_at,
        datasets.is_current,
        provenance.commit_id,
        provenance.dataset_hash,
        provenance.model,
        {{ count_where("cases.status = 'passed'") }} as passed,
        {{ count_where("cases.status = 'failed'") }} as failed,
        {{ count_where("cases.status = 'skipped'") }} as skipped,
        {{ count_where("cases.status != 'skipped'") }} as total,
        {{ percentile('cases.offline_ms', 0.5) }} as p50_ms,
        {{ percentile('cases.offline_ms', 0.95) }} as p95_ms,
        {{ complete('sum', "case when cases.mode = 'offline' or cases.status = 'skipped' "
            ~ 'then coalesce(cases.cost_usd, 0) else cases.cost_usd end') }} as cost_usd,
        {{ count_where("cases.mode = 'offline' and cases.status = 'failed'") }} as offline_failed
    from datasets
    inner join provenance on datasets.folder_key = provenance.folder_key
    left join cases on datasets.dataset = cases.suite and datasets.version = cases.version
    group by all
),

bars as (
    select
        runs.*,
        coalesce(live_types.live_types_under_bar, 0) as live_types_under_bar,
        cast(coalesce(runs.p50_ms > {{ var('suite_p50_budget_ms') }}, false) as bigint)
        + cast(coalesce(runs.p95_ms > {{ var('suite_p95_budget_ms') }}, false) as bigint) as budgets_breached,
        coalesce(left_out.rows_left_out, 0) as cases_left_out
    from runs
    left join live_types on runs.suite = live_types.suite and runs.version = live_types.version
    left join left_out on runs.suite = left_out.source_name and runs.version = left_out.version
),

judged as (
    select
        *,
        offline_failed + live_types_under_bar + budgets_breached as failures
    from bars
)

select
    *,
    -- A corrupt row may have been a failure, and a run that skipped everything shows nothing.
    failures = 0 and total > 0 and cases_left_out = 0 as is_held,
    {% for figure in ['passed', 'failed', 'failures', 'p50_ms', 'p95_ms'] %}
        {{ figure }} - lag({{ figure }}) over alike as {{ figure }}_change,
    {% endfor %}
    lag(version) over alike as previous_version
from judged
window alike as (partition by suite, dataset_hash, model order by observed_at, version)
order by suite, version
