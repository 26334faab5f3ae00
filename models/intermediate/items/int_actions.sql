{% set dated_name = '(^|[^0-9])(20[0-9]{2})[-_]?([0-9]{2})[-_]?([0-9]{2})([^0-9]|$)' %}

with

-- An action is labelled only when every rule is. Were one broken rule enough, only violations would be labelled.
actions as (
    select
        episode_key,
        step,
        rank,
        is_proposal,
        has_run,
        has_rivals,
        {{ complete('max', 'p') }} as p,
        {{ complete('bool_or', 'label') }} as label,
        bool_and(has_ground_truth) as has_ground_truth
    from {{ ref('int_action_checks') }}
    group by episode_key, step, rank, is_proposal, has_run, has_rivals
),

steps as (
    select * from {{ ref('stg_steps') }}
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
    actions.*,
    coalesce(cast(steps.ts as date), logs.day) as day,
    case when coalesce(steps.judge_source, '') != 'unavailable' then steps.judge_model end as model,
    coalesce(steps.t_allow, {{ number_setting('default_t_allow') }}) as t_allow
from actions
inner join steps on {{ same('actions', 'steps', 'episode_key, step') }}
left join logs on steps.file = logs.file
