{% set rate = 'let_through_violation_rate' %}

select
    counted.experiment,
    counted.off_run_name,
    counted.on_run_name,
    {% for side in ['off', 'on'] %}
        coalesce({{ side }}_rates.let_through_labelled, 0) as {{ side }}_labelled,
        {% for suffix in ['', '_ci_low', '_ci_high'] %}
            {{ side }}_rates.{{ rate }}{{ suffix }} as {{ side }}_value{{ suffix }},
        {% endfor %}
    {% endfor %}
    estimated.difference,
    estimated.difference_ci_low,
    estimated.difference_ci_high,
    estimated.is_significant,
    estimated.is_worse,
    counted.is_comparable
from {{ ref('int_comparisons') }} as estimated
inner join {{ ref('before_after') }} as counted
    on estimated.scope_name = counted.experiment and counted.metric = 'violations_per_episode'
{% for side in ['off', 'on'] %}
    left join {{ ref('violation_rates') }} as {{ side }}_rates
        on counted.{{ side }}_run_name = {{ side }}_rates.scope_name and {{ side }}_rates.scope = 'run'
{% endfor %}
where estimated.metric = '{{ rate }}'
order by counted.experiment
