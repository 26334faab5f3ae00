with

differences as (
    select * from {{ ref('run_differences') }}
    where comparison = 'before_after'
)

select
    scope_name as experiment,
    metric,
    baseline as off_run_name,
    candidate as on_run_name,
    baseline_value as off_value,
    candidate_value as on_value,
    difference,
    difference_ci_low,
    difference_ci_high,
    is_significant,
    method,
    paired as pairs,
    unpaired,
    scope_name not in (select differences.experiment from differences) as is_comparable,
    is_worse
from {{ ref('int_comparisons') }}
where comparison = 'before_after' and method != 'newcombe'
order by experiment asc, metric desc
