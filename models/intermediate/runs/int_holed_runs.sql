with

runs as (
    select * from {{ ref('runs') }}
    where not is_retired
),

-- A newer run with no valid episode is not current, and must not hide behind the one that is.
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

-- A run with no readable step does not say what it was. It may have been a rerun of any before it.
select
    runs.subject,
    runs.label,
    holed.run_name
from holed
inner join runs on holed.run_order > runs.run_order
where holed.label = 'unknown' and runs.is_current
