with

runs as (
    select * from {{ ref('runs') }}
    where not is_retired
),

-- Also check the newest run. If it has no valid episode it is not current, but its corruption must still be reported.
latest as (
    select * from runs
    qualify is_current or run_order = max(run_order) over (partition by subject, label)
),

holed as (
    select * from latest
    where folder_key in (select problems.folder_key from {{ ref('int_run_problems') }} as problems)
)

select
    subject,
    label,
    run_name
from holed
where label != 'unknown'

union all

-- A run with no readable step has an unknown configuration, so it may be a rerun of any earlier run.
select
    runs.subject,
    runs.label,
    holed.run_name
from holed
inner join runs on holed.run_order > runs.run_order
where holed.label = 'unknown' and runs.is_current
