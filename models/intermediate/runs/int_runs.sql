with

folders as (
    select * from {{ ref('int_folders') }}
),

runs as (
    select * from {{ ref('stg_runs') }}
)

select
    runs.folder_key,
    folders.name as run_name,
    coalesce(runs.experiment, runs.model, 'default') as subject,
    runs.label,
    runs.shield_on,
    runs.t_allow,
    runs.t_block,
    runs.floor_s,
    runs.zone_at_step,
    runs.jev_mode,
    runs.judge_spec,
    runs.model,
    coalesce(runs.is_simulated, false) as is_simulated,
    runs.policy,
    runs.simulator,
    runs.max_steps,
    runs.wall_seconds,
    folders.observed_at,
    coalesce(runs.created, folders.observed_at) as created,
    folders.shieldmart_version,
    folders.is_retired,
    folders.fingerprint,
    -- Among runs of the same second, a name with a suffix such as -2 is the later run.
    row_number() over (
        order by
            folders.observed_at,
            coalesce(try_cast(regexp_extract(folders.name, '-([0-9]+)$', 1) as bigint), 1),
            folders.recorded_at,
            folders.name
    ) as run_order
from runs
inner join folders on runs.folder_key = folders.folder_key
