with

runs as (
    select * from {{ ref('int_runs') }}
),

judges as (
    select
        folder_key,
        {{ sorted_list('judge', ' + ') }} as judges,
        count(distinct judge) > 1 as has_several_judges
    from {{ ref('int_run_judges') }}
    group by folder_key
),

usable as (
    select distinct folder_key from {{ ref('int_episodes') }}
),

-- `shieldmart score-policy` labels its runs `score`. They have no rules and no configuration, so they are never
-- current.
contenders as (
    select
        runs.folder_key,
        row_number() over (partition by runs.subject, runs.label order by runs.run_order desc) as recency,
        lag(runs.run_name) over (partition by runs.subject, runs.label order by runs.run_order) as previous_run_name
    from runs
    inner join usable on runs.folder_key = usable.folder_key
    where runs.label != 'score'
)

select
    runs.run_name,
    runs.subject,
    runs.label,
    coalesce(contenders.recency = 1, false) as is_current,
    runs.is_retired,
    runs.shield_on,
    runs.t_allow,
    runs.t_block,
    runs.floor_s,
    runs.zone_at_step,
    runs.jev_mode,
    judges.judges as model,
    runs.is_simulated,
    runs.policy,
    runs.max_steps,
    runs.simulator,
    runs.shieldmart_version,
    runs.created,
    cast(runs.run_order as bigint) as run_order,
    runs.wall_seconds,
    runs.folder_key,
    judges.has_several_judges,
    runs.judge_spec,
    contenders.previous_run_name
from runs
left join judges on runs.folder_key = judges.folder_key
left join contenders on runs.folder_key = contenders.folder_key
order by runs.run_order
