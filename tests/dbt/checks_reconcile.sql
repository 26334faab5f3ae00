-- Every check of a valid episode is counted once in its run's overall calibration, and once in a rule group.
with

recorded as (
    select
        episode_key,
        count(*) as checks
    from {{ ref('stg_checks') }}
    group by episode_key
),

by_run as (
    select
        episodes.run_name,
        sum(recorded.checks) as checks
    from recorded
    inner join {{ ref('episodes') }} as episodes on recorded.episode_key = episodes.episode_key
    group by episodes.run_name
),

reported as (
    select
        scope_name as run_name,
        sum(checks) filter (where rule_group = '(all)') as overall,
        sum(checks) filter (where rule_group != '(all)') as in_groups
    from {{ ref('calibration_summary') }}
    where scope = 'run'
    group by scope_name
)

select by_run.run_name
from by_run
full outer join reported on by_run.run_name = reported.run_name
where by_run.checks is distinct from reported.overall or by_run.checks is distinct from reported.in_groups
