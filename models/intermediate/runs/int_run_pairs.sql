with

experiments as (
    select * from {{ ref('int_experiments') }}
),

histories as (
    select
        *,
        lag(run_name) over (partition by experiment, label order by run_order) as previous_run_name
    from {{ ref('int_run_standings') }}
    where is_contender
)

select
    'before_after' as comparison,
    experiment,
    off_run_name as base_run_name,
    on_run_name as run_name
from experiments
where off_run_name is not null and on_run_name is not null

union all

select
    'run_changes' as comparison,
    experiment,
    previous_run_name as base_run_name,
    run_name
from histories
where is_current and previous_run_name is not null
