{{ keep_by('series_key', 'int_series_sources') }}

{% set amounts = {
    'violations': 'case when label then items else 0 end',
    'clean': 'case when not label then items else 0 end',
    'violations_mass': 'case when label then mass else 0 end',
    'clean_mass': 'case when not label then mass else 0 end',
    'first_half': 'case when unit % 2 = 0 then mass else 0 end',
    'first_half_violations': 'case when unit % 2 = 0 and label then mass else 0 end',
    'squared_error': 'mass / items * sum_squared_error',
} %}

with

points as (
    select
        series_key,
        ranked_at,
        {% for name, amount in amounts.items() %}
            cast(sum({{ amount }}) as double) as {{ name }},
        {% endfor %}
        max(highest_risk) as highest_risk
    from {{ due('int_weighted_scores') }}
    where slice is null and ranked_at is not null and label is not null
    group by series_key, ranked_at
)

select
    *,
    sum(violations_mass) over up_to as violations_mass_up_to,
    sum(clean_mass) over up_to as clean_mass_up_to,
    sum(first_half) over up_to as first_half_up_to,
    sum(first_half_violations) over up_to as first_half_violations_up_to
from points
window up_to as (partition by series_key order by ranked_at rows unbounded preceding)
