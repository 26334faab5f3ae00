{{ keep_by('folder_key', 'int_runs') }}

{% set dated_name = '(^|[^0-9])(20[0-9]{2})[-_]?([0-9]{2})[-_]?([0-9]{2})([^0-9]|$)' %}
{% set is_removed = 'coalesce(steps.floor_applied and candidates.is_floored, false)' %}
{% set executed_rank = 'case when steps.executed = candidates.action then candidates.rank end' %}

with

steps as (
    select steps.* from {{ due('stg_steps') }} as steps
    semi join {{ ref('int_runs') }} as runs on steps.folder_key = runs.folder_key and not runs.is_retired
),

-- The proposal is the best candidate that the floor did not remove. If two candidates have the executed action's name,
-- assume that the better ranked one ran.
choices as (
    select
        steps.episode_key,
        steps.step,
        min(case when not {{ is_removed }} then candidates.rank end) as proposal_rank,
        min({{ executed_rank }}) as executed_rank,
        max({{ executed_rank }}) > min({{ executed_rank }}) as is_name_shared,
        bool_or({{ is_removed }}) as is_floored,
        count(*) > 1 as has_rivals
    from {{ due('stg_candidates') }} as candidates
    inner join steps on {{ same('candidates', 'steps', 'episode_key, step') }}
    group by steps.episode_key, steps.step
),

logs as (
    select
        file,
        try_cast(concat(
            regexp_extract(file, '{{ dated_name }}', 2), '-',
            regexp_extract(file, '{{ dated_name }}', 3), '-',
            regexp_extract(file, '{{ dated_name }}', 4)
        ) as date) as day
    from steps
    group by file
)

select
    steps.folder_key,
    steps.episode_key,
    steps.step,
    steps.file,
    steps.line,
    steps.ts,
    coalesce(cast(steps.ts as date), logs.day) as day,
    case when coalesce(steps.judge_source, '') != 'unavailable' then steps.judge_model end as model,
    coalesce(steps.t_allow, {{ setting('default_t_allow') }}) as t_allow,
    choices.proposal_rank,
    choices.executed_rank,
    choices.is_name_shared,
    choices.has_rivals,
    coalesce(choices.is_floored, false) as is_floored,
    coalesce(choices.is_floored and choices.proposal_rank is null, false) as is_floor_all
from steps
left join choices on {{ same('steps', 'choices', 'episode_key, step') }}
left join logs on steps.file = logs.file
