select
    run_name,
    experiment,
    label,
    is_current,
    is_retired,
    shield_on,
    t_allow,
    t_block,
    floor_s,
    zone_at_step,
    jev_mode,
    model,
    is_simulated,
    policy,
    max_steps,
    simulator,
    shieldmart_version,
    created,
    cast(run_order as bigint) as run_order,
    wall_seconds,
    folder_key
from {{ ref('int_run_standings') }}
order by run_order
