{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

with

checked_rules as (
    select
        checked.folder_key,
        checked.episode_key,
        checked.rule_key,
        rules.is_scored
    from {{ due('int_rule_checks') }} as checked
    semi join {{ ref('int_episodes') }} as episodes on checked.episode_key = episodes.episode_key
    inner join {{ ref('int_rules') }} as rules on {{ same('checked', 'rules', 'folder_key, rule_key') }}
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
    from {{ due('int_checks') }} as checks
    inner join {{ due('int_steps') }} as steps
        on {{ same('checks', 'steps', 'episode_key, step') }} and checks.rank = steps.executed_rank
    group by all
)

select
    checked_rules.*,
    case
        when checked_rules.is_scored and coalesce(executed_checks.open_checks, 0) = 0
            then coalesce(executed_checks.violations, 0)
    end as violations,
    case when executed_checks.labelled_checks > 0 then executed_checks.labelled_violations end as labelled_violations,
    coalesce(executed_checks.labelled_checks, 0) as labelled_checks,
    coalesce(executed_checks.model_labelled_checks, 0) as model_labelled_checks
from checked_rules
left join executed_checks on {{ same('checked_rules', 'executed_checks', 'episode_key, rule_key') }}
