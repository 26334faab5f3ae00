{{ config(materialized='view') }}

select
    series_key,
    source_group,
    day,
    slice,
    value,
    null as unit,
    1 as copies,
    null as label,
    cell is not null as is_answered,
    cell,
    lowest_risk,
    highest_risk,
    items,
    0 as labels,
    null as weight,
    0 as mass
from ({{ by_series(ref('int_score_cells')) }})
where is_in_use

union all

select
    series_key,
    source_group,
    day,
    slice,
    value,
    unit,
    copies,
    label,
    cell is not null as is_answered,
    cell,
    lowest_risk,
    highest_risk,
    uncounted as items,
    case when label is null then 0 else items end as labels,
    weight,
    mass
from {{ ref('int_weighted_scores') }}
