with

series as (
    select distinct
        series_key,
        scope_name as run_name
    from {{ ref('int_series') }}
    where scope = 'run' and rule_group = '(all)'
),

rates as (
    select
        series.run_name,
        rates.items,
        rates.labelled,
        rates.rate,
        {{ interval_of('rate', 'rates') }}
    from series
    inner join {{ ref('int_violation_rates') }} as rates on series.series_key = rates.series_key
    where rates.population = 'let_through'
),

compared as (
    select
        pairs.experiment,
        pairs.base_run_name as off_run_name,
        pairs.run_name as on_run_name,
        {% for side, rates in [('off', 'unshielded'), ('on', 'shielded')] %}
            coalesce({{ rates }}.labelled, 0) as {{ side }}_labelled,
            {{ rates }}.rate as {{ side }}_value,
            {{ rates }}.rate_ci_low as {{ side }}_value_ci_low,
            {{ rates }}.rate_ci_high as {{ side }}_value_ci_high,
        {% endfor %}
        shielded.rate - unshielded.rate as difference,
        shielded.rate - unshielded.rate - {{ difference_reach('rate', 'unshielded', 'shielded') }} as difference_ci_low,
        shielded.rate - unshielded.rate + {{ difference_reach('rate', 'shielded', 'unshielded') }} as difference_ci_high
    from {{ ref('int_run_pairs') }} as pairs
    inner join rates as unshielded on pairs.base_run_name = unshielded.run_name
    left join rates as shielded on pairs.run_name = shielded.run_name
    where
        pairs.comparison = 'before_after'
        and unshielded.labelled + coalesce(shielded.labelled, 0)
        between 1 and unshielded.items + coalesce(shielded.items, 0) - 1
)

select
    *,
    difference_ci_low > 0 or difference_ci_high < 0 as is_significant,
    difference_ci_low > 0 as is_worse
from compared
