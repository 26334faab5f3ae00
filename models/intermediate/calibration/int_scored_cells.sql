{{ config(materialized='view') }}

with

labelled as (
    select
        *,
        -- Scaled so, the weights add up to the count of even labels that would tell as much.
        items * weight * sum(items * weight) over series / sum(items * weight * weight) over series as checks
    from {{ ref('int_weighted_members') }}
    where population = 'checks' and label is not null
    window series as (partition by series_key)
)

select
    series_key,
    false as is_weighted,
    unit,
    bin,
    cast(checks as double) as checks,
    cast(positives as double) as positives,
    sum_p,
    sum_squared_error
from {{ ref('int_calibration_cells') }}
where bin is not null and label_source is not null

union all

select
    series_key,
    true as is_weighted,
    dense_rank() over (order by cluster) as unit,
    {{ calibration_bin('p') }} as bin,
    checks,
    checks * {{ outcome('label') }} as positives,
    checks * p as sum_p,
    checks * {{ squared_error('p', 'label') }} as sum_squared_error
from labelled
