select
    *,
    {% for count in ['items', 'violations', 'clean'] %}
        cast(sum({{ count }}) over up_to as bigint) as {{ count }}_up_to,
    {% endfor %}
    sum(violations_mass) over up_to as violations_mass_up_to,
    sum(clean_mass) over up_to as clean_mass_up_to,
    sum(first_half) over up_to as first_half_up_to,
    sum(first_half_violations) over up_to as first_half_violations_up_to
from {{ ref('int_score_counts') }}
window up_to as (partition by series_key order by risk rows unbounded preceding)
