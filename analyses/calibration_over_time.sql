-- Is a judge drifting? Its calibration in every run and every version of a dataset, oldest first.
select
    judge,
    observed_at,
    subject,
    version,
    n,
    ece,
    ece_ci_low,
    ece_ci_high,
    brier_skill
from calibration_summary
where scope != 'pooled' and rule_group = '(all)' and n > 0
order by judge, observed_at, subject
