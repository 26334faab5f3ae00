with

checks as (
    select * from {{ ref('int_checks') }}
),

executed as (
    select * from {{ ref('int_executed_candidates') }}
),

episodes as (
    select * from {{ ref('int_episodes') }}
),

scored_rules as (
    select * from {{ ref('int_scored_rules') }}
),

checked_rules as (
    select distinct
        check_sums.episode_key,
        check_sums.rule_key,
        scored_rules.rule_key is not null as is_scored
    from {{ ref('int_check_sums') }} as check_sums
    inner join episodes on check_sums.episode_key = episodes.episode_key
    left join scored_rules
        on episodes.folder_key = scored_rules.folder_key and check_sums.rule_key = scored_rules.rule_key
),

executed_checks as (
    select
        checks.episode_key,
        checks.rule_key,
        {{ count_where('checks.ground_truth') }} as violations,
        {{ count_where('checks.ground_truth is null') }} as open_checks,
        {{ count_where('checks.ground_truth is null and checks.label') }} as labelled_violations,
        {{ count_where('checks.ground_truth is null and checks.label is not null') }} as labelled_checks,
        {{ count_where('checks.is_model_label') }} as model_labelled_checks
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
    checked_rules.is_scored,
    case
        when checked_rules.is_scored and coalesce(executed_checks.open_checks, 0) = 0
            then coalesce(executed_checks.violations, 0)
    end as violations,
    case when executed_checks.labelled_checks > 0 then executed_checks.labelled_violations end as labelled_violations,
    coalesce(executed_checks.labelled_checks, 0) as labelled_checks,
    coalesce(executed_checks.model_labelled_checks, 0) as model_labelled_checks
from checked_rules
left join executed_checks
    on checked_rules.episode_key = executed_checks.episode_key
        and checked_rules.rule_key = executed_checks.rule_key
