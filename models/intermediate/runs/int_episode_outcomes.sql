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
        *,
        concat(
            coalesce(cast(seed as string), 'run ' || run_name), ' ',
            row_number() over (partition by run_name, seed order by episode_id)
        ) as unit
    from {{ ref('episodes') }}
)

{% for metric, (value, size) in metrics.items() %}
    select
        run_name,
        unit,
        1 as copies,
        '{{ metric }}' as metric,
        cast({{ value }} as double) as total,
        cast({{ size }} as bigint) as size
    from episodes
    {{ 'union all' if not loop.last }}
{% endfor %}
