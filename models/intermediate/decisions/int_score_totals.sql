select
    series_key,
    {% for count in ['items', 'violations', 'clean', 'violations_mass', 'clean_mass'] %}
        max({{ count }}_up_to) as {{ count }},
    {% endfor %}
    sum(violations_mass * {{ squared_error('p', 'true') }} + clean_mass * {{ squared_error('p', 'false') }})
        as squared_error
from {{ ref('int_score_levels') }}
group by series_key
