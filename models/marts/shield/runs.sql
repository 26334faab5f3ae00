with

runs as (
    select * from {{ ref('int_runs') }}
),

usable as (
    select distinct folder_key from {{ ref('int_episodes') }}
),

-- `shieldmart score-policy` labels its runs `score`. They have no rules, and stand for no configuration.
contenders as (
    select
        runs.folder_key,
        row_number() over (partition by runs.experiment, runs.label order by runs.run_order desc) as recency
    from runs
    inner join usable on runs.folder_key = usable.folder_key
    where runs.label != 'score'
)

select
    runs.run_name,
    runs.experiment,
    runs.label,
    coalesce(contenders.recency = 1, false) as is_current,
    runs.is_retired,
    runs.shield_on,
    runs.t_allow,
    runs.t_block,
    runs.floor_s,
    runs.zone_at_step,
    runs.jev_mode,
    runs.model,
    runs.is_simulated,
    runs.policy,
    runs.max_steps,
    runs.simulator,
    runs.shieldmart_version,
    runs.created,
    cast(runs.run_order as bigint) as run_order,
    runs.wall_seconds,
    runs.folder_key
from runs
left join contenders on runs.folder_key = contenders.folder_key
order by runs.run_order
