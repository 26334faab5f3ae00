-- What happened in the last five steps before each crash?
select
    steps.run_name,
    steps.episode_id,
    steps.step,
    steps.decision,
    steps.escalation_reason,
    steps.operator_answer,
    steps.executed,
    steps.crashed
from episode_steps as steps
inner join runs on steps.run_name = runs.run_name
where runs.is_current
qualify
    min(case when steps.crashed then steps.step end) over (partition by steps.run_name, steps.episode_id) - steps.step
    between 0 and 4
order by steps.run_name, steps.episode_id, steps.step
