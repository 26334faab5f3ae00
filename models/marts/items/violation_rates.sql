with

series as (
    select
        {{ series_columns() }},
        is_simulated,
        scale
    from {{ ref('int_series') }}
),

rates as (
    select * from {{ ref('int_violation_rates') }}
)

select
    {{ series_columns('series') }},
    series.is_simulated,
    proposed.items,
    proposed.labelled,
    proposed.unreached,
    proposed.labelled < proposed.items as is_estimated,
    proposed.rate as violation_rate,
    {{ interval_of('violation_rate', 'proposed') }},
    proposed.labels_to_halve,
    coalesce(passed.items, {{ if_probable('0', 'series.scale') }}) as let_through,
    coalesce(passed.labelled, 0) as let_through_labelled,
    coalesce(passed.unreached, 0) as let_through_unreached,
    passed.rate as let_through_violation_rate,
    {{ interval_of('let_through_violation_rate', 'passed') }}
from series
inner join rates as proposed on series.series_key = proposed.series_key and proposed.population = 'items'
left join rates as passed on series.series_key = passed.series_key and passed.population = 'let_through'
order by {{ series_order('series') }}
