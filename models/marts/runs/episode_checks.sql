{{ config(materialized='view') }}

select
    episodes.run_name,
    episodes.episode_id,
    checks.step,
    checks.rank,
    rules.constraint_id,
    episodes.seed,
    candidates.action,
    candidates.is_floored,
    candidates.facts,
    rules.rule_text,
    rules.rule_group,
    checks.p as p_violation,
    checks.ground_truth,
    checks.label,
    checks.label_key,
    checks.label_source,
    {{ action_id('episodes.episode_id', 'checks.step', 'checks.rank') }} as item_id
from {{ ref('int_checks') }} as checks
inner join {{ ref('episodes') }} as episodes on checks.episode_key = episodes.episode_key
inner join {{ ref('run_rules') }} as rules on episodes.run_name = rules.run_name and checks.rule_key = rules.rule_key
inner join {{ ref('stg_candidates') }} as candidates on {{ same('checks', 'candidates', 'episode_key, step, rank') }}
