{{ config(materialized='view') }}

select
    scores.batch_key,
    scores.folder_key,
    scores.judge,
    scores.line,
    cast(null as bigint) as episode_key,
    cast(null as int) as step,
    cast(null as int) as rank,
    scores.day,
    scores.rule,
    {{ oriented('scores.score', 'versions.is_high_safe') }} as risk,
    false as has_rivals
from {{ ref('stg_rule_scores') }} as scores
inner join {{ ref('int_prediction_versions') }} as versions on scores.folder_key = versions.folder_key

union all

select
    actions.folder_key as batch_key,
    actions.folder_key,
    null as judge,
    null as line,
    actions.episode_key,
    actions.step,
    actions.rank,
    actions.day,
    {{ user_name('rules.constraint_id') }} as rule,
    checks.p as risk,
    actions.has_rivals
from {{ ref('int_actions') }} as actions
inner join {{ ref('stg_checks') }} as checks on {{ same('actions', 'checks', 'folder_key, episode_key, step, rank') }}
inner join {{ ref('int_rules') }} as rules on {{ same('checks', 'rules', 'folder_key, rule_key') }}
where actions.is_proposal
