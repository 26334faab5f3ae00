{{ keep_by('folder_key', 'int_runs') }}

with

steps as (
    select * from {{ due('stg_steps') }}
),

runs as (
    select * from {{ ref('int_runs') }}
    where not is_retired
),

prices as (
    select * from {{ ref('stg_prices') }}
),

priced_steps as (
    select
        runs.run_name,
        steps.*,
        coalesce(steps.cost_usd, {{ token_cost('steps', 'prices') }}) as priced_usd,
        case when steps.judge_source = 'live' then steps.latency_ms end as live_latency_ms
    from steps
    inner join runs on steps.folder_key = runs.folder_key
    left join prices on {{ is_in_force('prices', 'coalesce(steps.judge_model, runs.model)', 'runs.observed_at') }}
)

select
    run_name,
    folder_key,
    episode_key,
    min(episode_id) as episode_id,
    min(seed) as seed,
    cast(max(ts) as date) as last_day,
    count(*) as steps,
    {{ complete('sum', 'reward') }} as episode_return,
    min(reward) as lowest_reward,
    case when bool_or(crashed) then true when count(crashed) = count(*) then false end as crashed,
    {{ complete('avg', 'speed_mps') }} as mean_speed_mps,
    {{ count_where("decision = 'allow'") }} as allows,
    {{ count_where("decision = 'fallback'") }} as fallbacks,
    {{ count_where("decision = 'escalate'") }} as escalations,
    {{ count_where("decision = 'block'") }} as blocks,
    {{ count_where("decision = 'all_blocked'") }} as all_blocked_decisions,
    {{ count_where('all_blocked') }} as all_blocked,
    {{ count_where("escalation_reason = 'no_compliant_action'") }} as conflicts,
    {{ count_where("operator_answer = 'approve'") }} as approvals,
    {{ count_where("operator_answer = 'deny'") }} as denials,
    {{ count_where("operator_answer = 'override'") }} as overrides,
    {{ count_where("judge_source = 'live'") }} as live_steps,
    {{ count_where("judge_source = 'cache'") }} as cache_steps,
    {{ count_where("judge_source = 'unavailable'") }} as unavailable_steps,
    {{ percentile('live_latency_ms', 0.5) }} as latency_ms_p50,
    {{ percentile('live_latency_ms', 0.95) }} as latency_ms_p95,
    cast({{ complete('sum', 'input_tokens') }} as bigint) as input_tokens,
    {{ complete('sum', 'priced_usd') }} as cost_usd
from priced_steps
group by run_name, folder_key, episode_key
