{% set floor_s = setting('default_floor_s') %}
{% set t_allow = setting('default_t_allow') %}
{% set t_block = setting('default_t_block') %}

with

runs as (
    select * from {{ ref('runs') }}
    where is_current
),

run_judges as (
    select * from {{ ref('int_run_judges') }}
),

experiments as (
    select
        runs.subject,
        max(case when runs.label = 'off' then runs.run_name end) as off_run_name,
        {{ sorted_list('run_judges.judge', ' + ') }} as judges,
        bool_or(runs.is_simulated) as is_simulated,
        max(runs.created) as newest_run_at,
        max(runs.run_order) as newest_run_order
    from runs
    left join run_judges on runs.folder_key = run_judges.folder_key
    group by runs.subject
),

-- Use the default floor if a run has it, or else the newest run's floor.
at_default_floor as (
    select * from runs
    where shield_on and zone_at_step is null
    qualify
        floor_s = first_value(floor_s) over (
            partition by subject order by floor_s = {{ floor_s }} desc, run_order desc
        )
),

-- At that floor, use the default threshold pair if a run has it, or else the newest run's pair.
default_runs as (
    select * from at_default_floor
    qualify
        row_number() over (
            partition by subject order by t_allow = {{ t_allow }} and t_block = {{ t_block }} desc, run_order desc
        ) = 1
)

select
    experiments.subject,
    experiments.judges,
    experiments.is_simulated,
    experiments.off_run_name,
    default_runs.run_name as on_run_name,
    coalesce(default_runs.t_allow, {{ t_allow }}) as default_t_allow,
    coalesce(default_runs.t_block, {{ t_block }}) as default_t_block,
    coalesce(default_runs.floor_s, {{ floor_s }}) as default_floor_s,
    coalesce(default_runs.t_allow != {{ t_allow }} or default_runs.t_block != {{ t_block }}, false) as is_pair_inferred,
    coalesce(default_runs.floor_s != {{ floor_s }}, false) as is_floor_inferred,
    experiments.newest_run_at,
    experiments.newest_run_order = max(experiments.newest_run_order) over () as is_newest
from experiments
left join default_runs on experiments.subject = default_runs.subject
order by experiments.subject
