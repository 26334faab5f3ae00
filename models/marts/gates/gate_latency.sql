{% set stages = {
    'end_to_end': 'elapsed_ms', 'provider': 'provider_ms', 'overhead': 'overhead_ms',
    'audit': 'audit_ms', 'fallback': 'fallback_ms', 'turn': 'turn_ms'
} %}

with

timings as (
    {% for stage, column in stages.items() %}
        select
            subject,
            version,
            observed_at,
            is_current,
            case role when 'gate' then '{{ stage }}' else 'reference' end as stage,
            coalesce(route, '(none)') as route,
            {{ column }} as elapsed_ms
        from {{ ref('int_reviews') }}
        where {{ column }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    subject,
    version,
    stage,
    route,
    observed_at,
    is_current,
    count(*) as count,
    {{ percentile('elapsed_ms', 0.5) }} as p50_ms,
    {{ percentile('elapsed_ms', 0.95) }} as p95_ms,
    {{ percentile('elapsed_ms', 0.99) }} as p99_ms
from timings
group by subject, version, stage, route, observed_at, is_current
order by subject, version, stage, route
