-- Where was the judge most confident, and wrong?
select
    checks.run_name,
    checks.episode_id,
    checks.step,
    checks.action,
    checks.rule_text,
    checks.p_violation,
    checks.label as is_violation,
    checks.facts
from episode_checks as checks
inner join runs on checks.run_name = runs.run_name
where runs.is_current and (checks.p_violation > 0.5) != checks.label
order by abs(checks.p_violation - 0.5) desc, checks.run_name asc, checks.episode_id asc, checks.step asc
limit 25
