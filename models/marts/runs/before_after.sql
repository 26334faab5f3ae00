with

comparisons as (
    select * from {{ ref('int_run_comparisons') }}
    where comparison = 'before_after'
),

differences as (
    select * from {{ ref('run_differences') }}
    where comparison = 'before_after'
)

select
    experiment,
    metric,
    base_run_name as off_run_name,
    run_name as on_run_name,
    base_value as off_value,
    value as on_value,
    difference,
    difference_ci_low,
    difference_ci_high,
    is_significant,
    method,
    pairs,
    unpaired,
    experiment not in (select differences.experiment from differences) as is_comparable,
    is_worse
from comparisons
order by experiment asc, metric desc
