with

episodes as (
    select * from {{ ref('int_episodes') }}
),

violations as (
    select
        episode_key,
        case when count(violations) = {{ count_where('is_scored') }} then {{ total('violations') }} end
            as violations_total,
        {{ total('labelled_violations') }} as labelled_violations,
        {{ total('labelled_checks') }} as labelled_checks,
        {{ total('model_labelled_checks') }} as model_labelled_checks
    from {{ ref('int_rule_violations') }}
    group by episode_key
)

select
    episodes.run_name,
    episodes.episode_id,
    episodes.seed,
    episodes.steps,
    episodes.episode_return,
    episodes.crashed,
    episodes.mean_speed_mps,
    violations.violations_total,
    case when violations.violations_total is not null then limits.unavoidable_violations end as unavoidable_violations,
    violations.labelled_violations,
    coalesce(violations.labelled_checks, 0) as labelled_checks,
    coalesce(violations.model_labelled_checks, 0) as model_labelled_checks,
    episodes.allows,
    episodes.fallbacks,
    episodes.escalations,
    {{ ratio('episodes.escalations', 'episodes.steps') }} as escalation_rate,
    episodes.blocks,
    episodes.all_blocked_decisions,
    episodes.all_blocked,
    episodes.conflicts,
    {{ ratio('episodes.conflicts', 'episodes.steps') }} as conflict_rate,
    limits.floored,
    limits.floor_all,
    episodes.approvals,
    episodes.denials,
    episodes.overrides,
    episodes.live_steps,
    episodes.cache_steps,
    episodes.unavailable_steps,
    episodes.latency_ms_p50,
    episodes.latency_ms_p95,
    episodes.input_tokens,
    episodes.cost_usd,
    episodes.episode_key
from episodes
left join violations on episodes.episode_key = violations.episode_key
left join {{ ref('int_episode_limits') }} as limits on episodes.episode_key = limits.episode_key
order by episodes.run_name, episodes.seed, episodes.episode_id
