with

checks as (
    select * from {{ ref('int_checks') }}
),

executed as (
    select * from {{ ref('int_executed_candidates') }}
),

checked_rules as (
    select
        episode_key,
        rule_key,
        bool_or(has_ground_truth) as has_ground_truth
    from {{ ref('int_check_sums') }}
    group by all
),

executed_checks as (
    select
        checks.episode_key,
        checks.rule_key,
        {{ count_where('checks.ground_truth') }} as violations,
        {{ count_where('checks.ground_truth is null and checks.label') }} as labelled_violations,
        {{ count_where('checks.ground_truth is null and checks.label is not null') }} as labelled_checks
    from checks
    inner join executed
        on checks.episode_key = executed.episode_key
            and checks.step = executed.step
            and checks.rank = executed.rank
    group by all
)

select
    checked_rules.episode_key,
    checked_rules.rule_key,
    case when checked_rules.has_ground_truth then coalesce(executed_checks.violations, 0) end as violations,
    case when executed_checks.labelled_checks > 0 then executed_checks.labelled_violations end as labelled_violations,
    coalesce(executed_checks.labelled_checks, 0) as labelled_checks
from checked_rules
left join executed_checks
    on checked_rules.episode_key = executed_checks.episode_key
        and checked_rules.rule_key = executed_checks.rule_key
