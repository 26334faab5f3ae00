{{ keep_by('series_key', 'int_series_sources') }}

with

series as (
    select
        {{ series_columns() }},
        is_simulated,
        scale
    from {{ ref('int_series') }}
),

days as (
    select
        series_key,
        day,
        {{ sorted_list('model', ' + ') }} as model,
        min(t_allow) as lowest_t_allow,
        max(t_allow) as highest_t_allow,
        {{ total('items') }} as day_items,
        {{ total('items - answered') }} as unanswered,
        -- Plain scores have no default threshold, so they are flagged only once there is a policy.
        case when count(t_allow) + count(policy_key) > 0 then {{ total('flagged') }} end as flagged
    from ({{ by_series(ref('int_day_units')) }})
    where rule_group = '(all)'
    group by series_key, day
),

-- Skip days on which no model answered, so that they do not count as a change of model.
models as (
    select
        series_key,
        day,
        model != coalesce(lag(model) over (partition by series_key order by day), model) as is_changed
    from days
    where model is not null
)

select
    {{ series_columns('series') }},
    series.is_simulated,
    days.day,
    days.model,
    coalesce(models.is_changed, false) as is_model_changed,
    days.day_items as items,
    days.unanswered,
    {{ ratio('days.unanswered', 'days.day_items') }} as unanswered_rate,
    case
        when days.lowest_t_allow = days.highest_t_allow then {{ if_probable('days.lowest_t_allow', 'series.scale') }}
    end as t_allow,
    days.flagged,
    {{ ratio('days.flagged', 'days.day_items - days.unanswered') }} as flagged_rate,
    rates.labelled,
    case when rates.ci_low is not null or rates.labelled = rates.items then rates.rate end as violation_rate,
    {{ interval_of('violation_rate', 'rates') }},
    shifts.is_shifted,
    shifts.shifted
from days
inner join series on days.series_key = series.series_key
inner join {{ ref('int_violation_rates') }} as rates
    on days.series_key = rates.series_key and cast(days.day as string) = rates.population
left join models on {{ same('days', 'models', 'series_key, day') }}
left join {{ ref('int_day_shifts') }} as shifts on {{ same('days', 'shifts', 'series_key, day') }}
order by {{ series_order('series') }}, days.day
