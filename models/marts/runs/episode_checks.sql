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
    coalesce(checks.ground_truth, labels.label) as label,
    checks.label_key,
    case when checks.ground_truth is not null then 'checker' else labels.labeler end as label_source
from {{ ref('stg_checks') }} as checks
inner join {{ ref('episodes') }} as episodes on checks.episode_key = episodes.episode_key
inner join {{ ref('run_rules') }} as rules on episodes.run_name = rules.run_name and checks.rule_key = rules.rule_key
inner join {{ ref('stg_candidates') }} as candidates
    on checks.episode_key = candidates.episode_key and checks.step = candidates.step and checks.rank = candidates.rank
left join {{ ref('check_labels') }} as labels
    on checks.episode_key = labels.episode_key
        and checks.step = labels.step
        and checks.rank = labels.rank
        and checks.rule_key = labels.rule_key
