with

rules as (
    select * from {{ ref('int_rules') }}
),

runs as (
    select * from {{ ref('int_runs') }}
),

with_truth as (
    select distinct
        episodes.folder_key,
        check_sums.rule_key
    from {{ ref('int_check_sums') }} as check_sums
    inner join {{ ref('int_episodes') }} as episodes on check_sums.episode_key = episodes.episode_key
    where check_sums.has_ground_truth
)

select
    runs.experiment,
    rules.folder_key,
    rules.rule_key,
    rules.rule_group
from rules
inner join runs on rules.folder_key = runs.folder_key
left join with_truth on rules.folder_key = with_truth.folder_key and rules.rule_key = with_truth.rule_key
qualify
    rules.has_checker or bool_or(with_truth.rule_key is not null) over (partition by runs.experiment, rules.rule_text)
