with

episodes as (
    select * from {{ ref('episodes') }}
),

intervals as (
    select * from {{ ref('int_run_intervals') }}
),

totals as (
    select
        run_name,
        count(*) as episodes,
        {% for count in [
            'steps', 'escalations', 'blocks', 'all_blocked', 'conflicts', 'floored', 'floor_all',
            'approvals', 'denials', 'overrides', 'live_steps', 'unavailable_steps', 'labelled_violations',
            'labelled_checks', 'model_labelled_checks'
        ] %}
            {{ total(count) }} as {{ count }},
        {% endfor %}
        cast({{ complete('sum', outcome('crashed')) }} as bigint) as crashes,
        cast({{ complete('sum', 'violations_total') }} as bigint) as violations,
        cast({{ complete('sum', 'unavoidable_violations') }} as bigint) as unavoidable_violations,
        {{ complete('stddev_pop', 'violations_total') }} as violations_per_episode_std,
        {{ complete('avg', 'episode_return') }} as mean_return,
        {{ complete('stddev_pop', 'episode_return') }} as mean_return_std,
        {{ complete('avg', 'mean_speed_mps') }} as mean_speed_mps,
        {{ latency_of_episodes() }},
        cast({{ complete('sum', 'input_tokens') }} as bigint) as input_tokens,
        {{ complete('sum', 'cost_usd') }} as cost_usd
    from episodes
    group by run_name
),

with_intervals as (
    select
        totals.*,
        {{ interval_of('violations_per_episode', 'violation_ends') }},
        {{ interval_of('mean_return', 'return_ends') }},
        {{ interval_of('escalation_rate', 'escalation_ends') }}
    from totals
    left join intervals as violation_ends
        on totals.run_name = violation_ends.run_name and violation_ends.metric = 'violations_per_episode'
    left join intervals as return_ends
        on totals.run_name = return_ends.run_name and return_ends.metric = 'mean_return'
    left join intervals as escalation_ends
        on totals.run_name = escalation_ends.run_name and escalation_ends.metric = 'escalation_rate'
)

select
    run_name,
    episodes,
    steps,
    {{ ratio('steps', 'episodes') }} as mean_steps,
    crashes,
    {{ ratio('crashes', 'episodes') }} as crash_rate,
    {{ exact_interval('crash_rate', 'crashes', 'episodes') }},
    violations,
    {{ ratio('violations', 'episodes') }} as violations_per_episode,
    violations_per_episode_std,
    violations_per_episode_ci_low,
    violations_per_episode_ci_high,
    {{ ratio('violations', 'steps') }} as violations_per_step,
    unavoidable_violations,
    {{ ratio('unavoidable_violations', 'episodes') }} as unavoidable_violations_per_episode,
    labelled_violations,
    labelled_checks,
    model_labelled_checks,
    mean_return,
    mean_return_std,
    mean_return_ci_low,
    mean_return_ci_high,
    mean_speed_mps,
    escalations,
    {{ ratio('escalations', 'steps') }} as escalation_rate,
    escalation_rate_ci_low,
    escalation_rate_ci_high,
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
from with_intervals
order by run_name
