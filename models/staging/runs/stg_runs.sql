select
    folder_key,
    experiment,
    label,
    shield_on,
    t_allow,
    t_block,
    floor_s,
    zone_at_step,
    jev_mode,
    model,
    is_simulated,
    policy,
    simulator,
    max_steps,
    created,
    wall_seconds
from {{ source('runs', 'run') }}
