{{ config(materialized='view') }}

select
    episodes.run_name,
    episodes.episode_id,
    steps.step,
    episodes.seed,
    steps.decision,
    steps.escalation_reason,
    steps.executed,
    steps.fallback_action,
    steps.fallback_kind,
    steps.operator_answer,
    steps.all_blocked,
    steps.judge_source,
    steps.latency_ms,
    steps.reward,
    steps.crashed,
    steps.file,
    steps.line
from {{ ref('stg_steps') }} as steps
inner join {{ ref('episodes') }} as episodes on steps.episode_key = episodes.episode_key
