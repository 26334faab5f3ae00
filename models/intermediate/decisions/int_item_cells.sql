{{ config(materialized='view') }}

select
    series_key,
    cluster,
    is_first_half,
    risk,
    p,
    label,
    items,
    weight,
    -- How many items these labels stand for.
    case when label is null then 0 else items * weight end as mass
from {{ ref('int_weighted_members') }}
where population = 'items' and not is_of_replaced_model
