with

episodes as (
    select
        *,
        {{ residual('escalations', 'steps', 'run_name') }} as escalation_residual
    from {{ ref('episodes') }}
),

totals as (
    select
        run_name,
        count(*) as episodes,
        {% for count in [
            'steps', 'escalations', 'blocks', 'all_blocked', 'conflicts', 'floored', 'floor_all',
            'approvals', 'denials', 'overrides', 'live_steps', 'unavailable_steps', 'labelled_violations',
            'labelled_checks'
        ] %}
            {{ total(count) }} as {{ count }},
        {% endfor %}
        cast({{ complete('sum', outcome('crashed')) }} as bigint) as crashes,
        cast({{ complete('sum', 'violations_total') }} as bigint) as violations,
        cast({{ complete('sum', 'unavoidable_violations') }} as bigint) as unavoidable_violations,
        {{ complete('stddev_pop', 'violations_total') }} as violations_per_episode_std,
        {{ mean_margin('violations_total') }} as violations_margin,
        {{ complete('avg', 'episode_return') }} as mean_return,
        {{ complete('stddev_pop', 'episode_return') }} as mean_return_std,
        {{ mean_margin('episode_return') }} as return_margin,
        {{ clustered_margin('escalation_residual', 'steps') }} as escalation_margin,
        {{ complete('avg', 'mean_speed_mps') }} as mean_speed_mps,
        {{ percentile('latency_ms_p50', 0.5) }} as latency_ms_p50,
        max(latency_ms_p95) as latency_ms_p95,
        cast({{ complete('sum', 'input_tokens') }} as bigint) as input_tokens,
        {{ complete('sum', 'cost_usd') }} as cost_usd
    from episodes
    group by run_name
),

rates as (
    select
        *,
        {{ ratio('violations', 'episodes') }} as violations_per_episode,
        {{ ratio('escalations', 'steps') }} as escalation_rate
    from totals
)

select
    run_name,
    episodes,
    steps,
    {{ ratio('steps', 'episodes') }} as mean_steps,
    crashes,
    {{ ratio('crashes', 'episodes') }} as crash_rate,
    {{ wilson_interval('crash_rate', 'crashes', 'episodes') }},
    violations,
    violations_per_episode,
    violations_per_episode_std,
    {{ interval('violations_per_episode', 'violations_margin') }},
    {{ ratio('violations', 'steps') }} as violations_per_step,
    unavoidable_violations,
    {{ ratio('unavoidable_violations', 'episodes') }} as unavoidable_violations_per_episode,
    labelled_violations,
    labelled_checks,
    mean_return,
    mean_return_std,
    {{ interval('mean_return', 'return_margin') }},
    mean_speed_mps,
    escalations,
    escalation_rate,
    {{ interval('escalation_rate', 'escalation_margin', within=[0, 1]) }},
    blocks,
    {{ ratio('blocks', 'steps') }} as block_rate,
    all_blocked,
    {{ ratio('all_blocked', 'steps') }} as all_blocked_rate,
    conflicts,
    {{ ratio('conflicts', 'steps') }} as conflict_rate,
    floored,
    {{ ratio('floored', 'steps') }} as floored_rate,
    floor_all,
    {{ ratio('floor_all', 'steps') }} as floor_all_rate,
    approvals,
    denials,
    overrides,
    live_steps,
    unavailable_steps,
    latency_ms_p50,
    latency_ms_p95,
    input_tokens,
    cost_usd,
    {{ ratio('cost_usd', 'episodes') }} as cost_per_episode_usd
from rates
order by run_name
