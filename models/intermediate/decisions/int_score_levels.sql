{% set counts = ['items', 'violations', 'clean', 'unreached'] %}
{% set sums = [
    'violations_mass', 'clean_mass', 'first_half', 'first_half_violations', 'weights',
    'missed_squares', 'missed_products', 'false_blocks_squares', 'false_blocks_products'
] %}

select
    *,
    {% for count in counts %}
        cast(sum({{ count }}) over up_to as bigint) as {{ count }}_up_to,
    {% endfor %}
    {% for amount in sums %}
        sum({{ amount }}) over up_to as {{ amount }}_up_to,
    {% endfor %}
    lead(risk) over rising as next_risk,
    lead(p) over rising as next_p
from {{ ref('int_score_counts') }}
window
    rising as (partition by series_key order by risk),
    up_to as (partition by series_key order by risk rows unbounded preceding)
