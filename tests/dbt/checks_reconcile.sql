-- Every check of a valid episode is counted once in its run's overall calibration, and once in a rule group.
with

by_run as (
    select
        runs.run_name,
        sum(sums.checks) as checks
    from {{ ref('int_check_sums') }} as sums
    inner join {{ ref('runs') }} as runs on sums.folder_key = runs.folder_key
    group by runs.run_name
),

reported as (
    select
        subject as run_name,
        sum(checks) filter (where rule_group = '(all)') as overall,
        sum(checks) filter (where rule_group != '(all)') as in_groups
    from {{ ref('calibration_summary') }}
    where scope = 'run'
    group by subject
)

select by_run.run_name
from by_run
full outer join reported on by_run.run_name = reported.run_name
where by_run.checks is distinct from reported.overall or by_run.checks is distinct from reported.in_groups
