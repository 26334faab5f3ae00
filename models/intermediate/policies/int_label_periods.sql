{#
    Once there is a policy, `sample` favours recent days, so a label represents only items of its own period: before the
    first policy, since then, the last 28 days, or the last 7. A period is split off only if both it and the days before
    it have enough labels to form their own strata. The days from int_thin_days are always a separate period, with or
    without a policy, however few labels they have.
#}
{% set enough = 100 %}
{% set names = ['shipped', 'month', 'week'] %}

with

days as (
    select counts.* from {{ ref('int_day_units') }} as counts
    semi join {{ ref('int_policy_folders') }} as folders on counts.folder_key = folders.folder_key
),

newest as (
    {{ newest_days('days', 'folder_key') }}
),

starts as (
    select
        folders.folder_key,
        folders.p_allow,
        greatest(folders.last_shipped_on, newest.last_day - 27) as watched_from,
        folders.first_shipped_on as shipped_from,
        greatest(folders.first_shipped_on, newest.last_day - 27) as month_from,
        greatest(folders.first_shipped_on, newest.last_day - 6) as week_from,
        cast(null as date) as thin_from
    from {{ ref('int_policy_folders') }} as folders
    left join newest on folders.folder_key = newest.folder_key
),

-- The judges of a dataset share their labels.
labels as (
    select
        starts.folder_key,
        {% for name in names %}
            sum(case when {{ period('scores.day', 'starts') }} = ' {{ name }}' then scores.items else 0 end)
                as in_{{ name }},
            sum(case when scores.day < starts.{{ name }}_from then scores.items else 0 end) as before_{{ name }},
        {% endfor %}
        sources.judge
    from starts
    inner join {{ ref('int_labelled_scores') }} as scores on starts.folder_key = scores.folder_key
    inner join {{ ref('int_sources') }} as sources on scores.source_key = sources.source_key
    where scores.slice is null and scores.label is not null and sources.rule_key is null and not sources.is_complete
    group by starts.folder_key, sources.judge
),

policy_periods as (
    select
        starts.folder_key,
        {% for name in names %}
            case
                when max(least(labels.in_{{ name }}, labels.before_{{ name }})) >= {{ enough }}
                    then starts.{{ name }}_from
            end as {{ name }}_from,
        {% endfor %}
        starts.watched_from,
        starts.p_allow
    from starts
    left join labels on starts.folder_key = labels.folder_key
    group by
        starts.folder_key, starts.shipped_from, starts.month_from, starts.week_from, starts.watched_from, starts.p_allow
)

select
    coalesce(policy_periods.folder_key, thin.folder_key) as folder_key,
    {% for name in names %}
        policy_periods.{{ name }}_from,
    {% endfor %}
    thin.first_day as thin_from,
    policy_periods.watched_from,
    policy_periods.p_allow
from policy_periods
full join {{ ref('int_thin_days') }} as thin on policy_periods.folder_key = thin.folder_key
