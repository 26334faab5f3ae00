with

all_moments as (
    {{ ratio_moments(ref('int_episode_outcomes'), 'run_name, metric') }}
),

moments as (
    select * from all_moments
    where metric != 'crash_rate' and estimate is not null
),

intervals as (
    {{ with_interval(
        'moments', "case when metric != 'mean_return' then 0 end", "case when metric = 'escalation_rate' then 1 end"
    ) }}
),

-- Runs that record crashes and have no negative reward, so that a crashed episode returns at least 0.
runs_with_bounded_loss as (
    select run_name
    from {{ ref('int_episodes') }}
    group by run_name
    having count(crashed) = count(*) and min(lowest_reward) >= 0
),

-- A small sample often has no crash. So take the lower end of Student's interval with one more episode that returns 0.
with_one_loss as (
    select
        intervals.run_name,
        intervals.metric,
        intervals.estimate * intervals.units / (intervals.units + 1)
        - {{ t_critical('intervals.units') }} * sqrt(
            intervals.variance * intervals.df / (intervals.units + 1)
            + power(intervals.estimate / (intervals.units + 1), 2)
        ) as ci_low
    from intervals
    inner join runs_with_bounded_loss on intervals.run_name = runs_with_bounded_loss.run_name
    where intervals.metric = 'mean_return' and intervals.ci_low is not null
)

select
    intervals.run_name,
    intervals.metric,
    case when with_one_loss.ci_low < 0 then 0 else coalesce(with_one_loss.ci_low, intervals.ci_low) end as ci_low,
    intervals.ci_high
from intervals
left join with_one_loss on intervals.run_name = with_one_loss.run_name and intervals.metric = with_one_loss.metric
