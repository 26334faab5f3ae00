with

points as (
    select points.*
    from ({{ sweep_points() }}) as points
    inner join {{ ref('experiments') }} as experiments
        on points.experiment = experiments.subject and points.floor_s = experiments.default_floor_s
),

-- If neither run records crashes, compare them on the other three metrics.
dominated as (
    select distinct points.run_name
    from points
    inner join points as rivals on points.experiment = rivals.experiment
    where rivals.violations_per_episode <= points.violations_per_episode
        and rivals.escalation_rate <= points.escalation_rate
        and rivals.block_rate <= points.block_rate
        and (rivals.crash_rate <= points.crash_rate or coalesce(rivals.crash_rate, points.crash_rate) is null)
        and (
            rivals.violations_per_episode < points.violations_per_episode
            or rivals.escalation_rate < points.escalation_rate
            or rivals.block_rate < points.block_rate
            or rivals.crash_rate < points.crash_rate
        )
)

select
    points.*,
    case when points.violations_per_episode is not null then dominated.run_name is not null end as is_dominated
from points
left join dominated on points.run_name = dominated.run_name
order by points.experiment, points.t_allow, points.t_block
