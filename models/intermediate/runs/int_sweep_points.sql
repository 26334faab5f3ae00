with

runs as (
    select * from {{ ref('runs') }}
    where is_current and shield_on and zone_at_step is null
),

aggregates as (
    select * from {{ ref('aggregates') }}
)

select
    runs.experiment,
    runs.t_allow,
    runs.t_block,
    runs.floor_s,
    runs.run_name,
    runs.label,
    aggregates.episodes,
    aggregates.steps,
    {% for metric in ['violations_per_episode', 'escalation_rate', 'crash_rate', 'mean_return'] %}
        aggregates.{{ metric }},
        aggregates.{{ metric }}_ci_low,
        aggregates.{{ metric }}_ci_high,
    {% endfor %}
    aggregates.block_rate,
    aggregates.all_blocked_rate,
    aggregates.conflict_rate,
    aggregates.floored_rate,
    aggregates.floor_all_rate,
    aggregates.cost_per_episode_usd,
    aggregates.approvals,
    aggregates.denials,
    aggregates.overrides
from runs
inner join aggregates on runs.run_name = aggregates.run_name
