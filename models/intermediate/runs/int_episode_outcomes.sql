{% set metrics = {
    'violations_per_episode': ('violations_total', 1),
    'mean_return': ('episode_return', 1),
    'crash_rate': (outcome('crashed'), 1),
    'escalation_rate': ('escalations', 'steps'),
} %}

with

-- Where a run repeats a seed, its first episode pairs with another run's first, and so on.
episodes as (
    select
        episodes.*,
        violations.violations_total,
        row_number() over (partition by episodes.run_name, episodes.seed order by episodes.episode_id) as repetition
    from {{ ref('int_episodes') }} as episodes
    left join {{ ref('int_episode_violations') }} as violations on episodes.episode_key = violations.episode_key
)

{% for metric, (value, size) in metrics.items() %}
    select
        run_name,
        seed,
        repetition,
        '{{ metric }}' as metric,
        cast({{ value }} as double) as total,
        cast({{ size }} as bigint) as size
    from episodes
    {{ 'union all' if not loop.last }}
{% endfor %}
