with

episodes as (
    select * from {{ ref('int_episodes') }}
),

violations as (
    select * from {{ ref('int_episode_violations') }}
),

floors as (
    select
        episode_key,
        count(*) as floored,
        {{ count_where('is_floor_all') }} as floor_all
    from {{ ref('int_floored_steps') }}
    group by episode_key
),

-- Unknown where a candidate that lacks ground truth may be the cleanest.
cleanest_candidates as (
    select
        episode_key,
        step,
        case
            when min(known_violations) = min(known_violations) filter (where not has_truth_gap)
                then min(known_violations)
        end as violations
    from {{ ref('int_candidate_risks') }}
    group by all
),

-- A step that ran nothing broke nothing, whatever its candidates would have.
unavoidable as (
    select
        cleanest_candidates.episode_key,
        cast({{ complete('sum', 'cleanest_candidates.violations') }} as bigint) as violations
    from cleanest_candidates
    inner join {{ ref('int_executed_candidates') }} as executed
        on cleanest_candidates.episode_key = executed.episode_key and cleanest_candidates.step = executed.step
    group by cleanest_candidates.episode_key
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
    case
        when violations.violations_total is null then null
        when unavoidable.episode_key is null then 0
        else unavoidable.violations
    end as unavoidable_violations,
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
    coalesce(floors.floored, 0) as floored,
    coalesce(floors.floor_all, 0) as floor_all,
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
left join floors on episodes.episode_key = floors.episode_key
left join unavoidable on episodes.episode_key = unavoidable.episode_key
order by episodes.run_name, episodes.seed, episodes.episode_id
