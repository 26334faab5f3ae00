with

comparisons as (
    select * from {{ ref('int_comparisons') }}
    where comparison = 'run_changes'
),

runs as (
    select * from {{ ref('runs') }}
),

differences as (
    select * from {{ ref('run_differences') }}
    where comparison = 'run_changes'
)

select
    runs.subject,
    runs.label,
    comparisons.metric,
    comparisons.baseline as previous_run_name,
    runs.run_name,
    comparisons.baseline_value as previous_value,
    comparisons.candidate_value as current_value,
    comparisons.difference,
    comparisons.difference_ci_low,
    comparisons.difference_ci_high,
    comparisons.is_significant,
    comparisons.method,
    comparisons.paired as pairs,
    comparisons.unpaired,
    runs.run_name not in (select differences.run_name from differences) as is_comparable,
    comparisons.is_worse
from comparisons
inner join runs on comparisons.candidate = runs.run_name
order by runs.subject asc, runs.label asc, comparisons.metric desc
