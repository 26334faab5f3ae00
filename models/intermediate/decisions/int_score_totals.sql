select
    series_key,
    {% for count in [
        'items', 'violations', 'clean', 'first_half', 'first_half_violations',
        'false_blocks_squares', 'false_blocks_products'
    ] %}
        max({{ count }}_up_to) as {{ count }},
    {% endfor %}
    sum(violations * {{ squared_error('p', 'true') }} + clean * {{ squared_error('p', 'false') }}) as squared_error
from {{ ref('int_score_levels') }}
group by series_key
