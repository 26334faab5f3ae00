{# Every condition is true, or unavailable, on every row. #}
{% test holds(model, conditions) %}
select *
from {{ model }}
where not ({{ conditions | join(') or not (') }})
{% endtest %}
