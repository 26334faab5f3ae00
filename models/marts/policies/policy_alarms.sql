{# This is a view so that `stale` is raised even when data stops arriving and no build runs. #}
{{ config(materialized='view', meta={'follows': 'today'}) }}

{% set today = 'cast(' ~ flag('today', 'cast(cast(' ~ utc_now() ~ ' as date) as string)') ~ ' as date)' %}
{% set alarms = {
    'over': "status.state = 'over'",
    'no_scores': 'status.series_key is null',
    'no_times': 'status.series_key is not null and status.newest_day is null',
    'other_model': 'status.series_key is not null and (status.model_in_use is distinct from policies.model'
        ~ ' or (status.days = 7 and status.other_models is not null))',
    'unanswered': 'newest.items >= 10 and 2 * newest.unanswered > newest.items',
    'left_out': 'status.days = 7 and status.items > 0 and status.left_out > status.items / 10e0',
    'stale': 'status.newest_day < ' ~ today ~ ' - 7',
    'too_few_labels': "status.figure = 'missed_rate' and status.days = 28 and not status.has_enough_labels"
        ~ ' and status.newest_day is not null',
} %}

{% for alarm, condition in alarms.items() %}
    select distinct
        policies.policy_key,
        policies.scope,
        policies.subject,
        '{{ alarm }}' as alarm
    from {{ ref('policies') }} as policies
    inner join {{ ref('policy_status') }} as status on policies.policy_key = status.policy_key
    left join {{ ref('daily_rates') }} as newest
        on status.series_key = newest.series_key and status.newest_day = newest.day
    where policies.is_current and {{ condition }}
    {{ 'union all' if not loop.last }}
{% endfor %}
