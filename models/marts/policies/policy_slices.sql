{# People check these every day, so the bounds of one policy share the risk of a daily check. #}
{% set risk = '(' ~ daily_risk() ~ ') / greatest(bounds, 1)' %}

with

windows as (
    select windows.* from {{ ref('int_policy_windows') }} as windows
    semi join {{ ref('policies') }} as policies on windows.policy_key = policies.policy_key and policies.is_current
    where windows.days = 28
),

-- A dataset's groups are slices too.
scores as (
    select
        windows.policy_key,
        coalesce(scores.slice, '(group)') as slice,
        coalesce(scores.value, scores.source_group) as value,
        scores.unit,
        scores.copies,
        scores.label,
        scores.decision,
        scores.items,
        scores.items as labels,
        scores.mass
    from {{ ref('int_weighted_scores') }} as scores
    inner join windows
        on scores.series_key = windows.series_key and scores.day between windows.first_day and windows.last_day
    where scores.label is not null and coalesce(scores.value, scores.source_group) is not null
),

bounded as (
    {{ with_slice_bounds('scores', 'policy_key, slice, value', 'policy_key', risk) }}
)

select
    policies.policy_key,
    policies.scope,
    policies.subject,
    bounded.slice,
    bounded.value,
    {{ slice_error_columns('bounded', 'policies') }}
from bounded
inner join {{ ref('policies') }} as policies on bounded.policy_key = policies.policy_key
order by policies.scope, policies.subject, bounded.slice, bounded.value
