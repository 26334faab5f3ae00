with

comparisons as (
    select * from {{ ref('int_run_comparisons') }}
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
    comparisons.experiment,
    runs.label,
    comparisons.metric,
    comparisons.base_run_name as previous_run_name,
    comparisons.run_name,
    comparisons.base_value as previous_value,
    comparisons.value as current_value,
    comparisons.difference,
    comparisons.difference_ci_low,
    comparisons.difference_ci_high,
    comparisons.is_significant,
    comparisons.method,
    comparisons.pairs,
    comparisons.unpaired,
    comparisons.run_name not in (select differences.run_name from differences) as is_comparable,
    comparisons.is_worse
from comparisons
inner join runs on comparisons.run_name = runs.run_name
order by comparisons.experiment asc, runs.label asc, comparisons.metric desc
