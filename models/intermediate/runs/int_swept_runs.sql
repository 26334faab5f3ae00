select
    experiment,
    t_allow,
    t_block,
    floor_s,
    run_name,
    label
from {{ ref('int_run_standings') }}
where is_current and shield_on and zone_at_step is null
