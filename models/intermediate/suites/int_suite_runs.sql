with

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

provenance as (
    select * from {{ ref('stg_suite_runs') }}
),

corrupt_lines as (
    select
        folder_key,
        line
    from {{ ref('stg_problems') }}

    union distinct

    select
        folder_key,
        line
    from {{ ref('int_bad_cases') }}
)

select
    datasets.folder_key,
    datasets.subject,
    datasets.version,
    datasets.observed_at,
    datasets.is_current,
    provenance.commit_id,
    provenance.dataset_hash,
    provenance.model,
    provenance.default_max_ms,
    provenance.p50_budget_ms,
    provenance.p95_budget_ms,
    count(corrupt_lines.line) as cases_left_out
from datasets
inner join provenance on datasets.folder_key = provenance.folder_key
left join corrupt_lines on datasets.folder_key = corrupt_lines.folder_key
group by all
