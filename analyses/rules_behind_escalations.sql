-- Which rule causes the escalations? Each one is attributed to the rule on which the proposal scored highest.
with

causes as (
    select
        steps.run_name,
        case when checks.p_violation is null then '(unanswered)' else checks.rule_text end as cause
    from episode_steps as steps
    inner join runs on steps.run_name = runs.run_name
    inner join episode_checks as checks
        on steps.run_name = checks.run_name and steps.episode_id = checks.episode_id and steps.step = checks.step
    where runs.is_current and steps.decision = 'escalate'
    qualify
        row_number() over (
            partition by steps.run_name, steps.episode_id, steps.step
            order by
                checks.is_floored and runs.floor_s > 0 asc,
                checks.rank asc,
                coalesce(checks.p_violation, runs.t_allow) desc,
                checks.rule_text asc
        ) = 1
)

select
    run_name,
    cause,
    count(*) as escalations
from causes
group by run_name, cause
order by run_name asc, escalations desc, cause asc
