{% set rate = 'let_through_violation_rate' %}

with

rates as (
    select * from {{ ref('violation_rates') }}
    where scope = 'run'
),

compared as (
    select
        counted.experiment,
        counted.off_run_name,
        counted.on_run_name,
        {% for side, rates in [('off', 'unshielded'), ('on', 'shielded')] %}
            {{ rates }}.let_through_labelled as {{ side }}_labelled,
            {{ rates }}.{{ rate }} as {{ side }}_value,
            {{ rates }}.{{ rate }}_ci_low as {{ side }}_value_ci_low,
            {{ rates }}.{{ rate }}_ci_high as {{ side }}_value_ci_high,
        {% endfor %}
        shielded.{{ rate }} - unshielded.{{ rate }} as difference,
        shielded.{{ rate }} - unshielded.{{ rate }}
        - {{ difference_reach(rate, 'unshielded', 'shielded') }} as difference_ci_low,
        shielded.{{ rate }} - unshielded.{{ rate }}
        + {{ difference_reach(rate, 'shielded', 'unshielded') }} as difference_ci_high,
        counted.is_comparable
    from {{ ref('before_after') }} as counted
    inner join rates as unshielded on counted.off_run_name = unshielded.scope_name
    inner join rates as shielded on counted.on_run_name = shielded.scope_name
    where
        counted.metric = 'violations_per_episode'
        and unshielded.let_through_labelled + shielded.let_through_labelled
        between 1 and unshielded.let_through + shielded.let_through - 1
)

select
    *,
    difference_ci_low > 0 or difference_ci_high < 0 as is_significant,
    difference_ci_low > 0 as is_worse
from compared
order by experiment
