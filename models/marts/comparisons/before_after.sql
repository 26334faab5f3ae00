{% set rate = 'let_through_violation_rate' %}

with

differences as (
    select * from {{ ref('run_differences') }}
    where comparison = 'before_after'
),

rates as (
    select * from {{ ref('violation_rates') }}
    where scope = 'run'
)

select
    compared.subject,
    compared.metric,
    compared.baseline as off_run_name,
    compared.candidate as on_run_name,
    compared.baseline_value as off_value,
    compared.candidate_value as on_value,
    compared.difference,
    compared.difference_ci_low,
    compared.difference_ci_high,
    compared.is_significant,
    compared.method,
    compared.paired as pairs,
    compared.unpaired,
    {% for side in ['off', 'on'] %}
        case when compared.metric = '{{ rate }}' then coalesce({{ side }}_rates.let_through_labelled, 0) end
            as {{ side }}_labelled,
        {{ side }}_rates.{{ rate }}_ci_low as {{ side }}_value_ci_low,
        {{ side }}_rates.{{ rate }}_ci_high as {{ side }}_value_ci_high,
    {% endfor %}
    compared.subject not in (select differences.subject from differences) as is_comparable,
    compared.is_worse
from {{ ref('int_comparisons') }} as compared
{% for side, run in [('off', 'baseline'), ('on', 'candidate')] %}
    left join rates as {{ side }}_rates
        on compared.{{ run }} = {{ side }}_rates.subject and compared.metric = '{{ rate }}'
{% endfor %}
where compared.comparison = 'before_after'
order by compared.subject asc, compared.metric desc
