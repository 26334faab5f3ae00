-- Each cell gets what it adds to the sums that design_effect reads.
select
    *,
    mass * weight as squares,
    mass * weight as products
from {{ ref('int_item_cells') }}
where cluster is null or label is null

union all

-- A threshold reaches a unit's violations from the safest up, and its clean items from the riskiest down.
select
    *,
    mass * (sum(mass) over reached * 2 - mass) as squares,
    mass * sum(mass) over unit as products
from {{ ref('int_item_cells') }}
where cluster is not null and label is not null
window
    unit as (partition by series_key, cluster, label),
    reached as (
        partition by series_key, cluster, label
        order by case when label then risk else -risk end nulls last
        rows unbounded preceding
    )
