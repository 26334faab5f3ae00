{% set counts = [
    'items', 'violations', 'clean', 'first_half', 'first_half_violations',
    'missed_squares', 'missed_products', 'false_blocks_squares', 'false_blocks_products'
] %}

with

cells as (
    select * from {{ ref('int_item_cells') }}
),

-- A threshold reaches a unit's violations from the safest up, and its clean items from the riskiest down.
-- Each cell gets what it adds to the sums that design_effect reads.
in_units as (
    select
        *,
        1e0 * items as squares,
        1e0 * items as products
    from cells
    where cluster is null or label is null

    union all

    select
        *,
        items * (sum(items) over reached * 2e0 - items) as squares,
        1e0 * items * sum(items) over unit as products
    from cells
    where cluster is not null and label is not null
    window
        unit as (partition by series_key, cluster, label),
        reached as (
            partition by series_key, cluster, label
            order by case when label then risk else -risk end nulls last
            rows unbounded preceding
        )
),

levels as (
    select
        series_key,
        risk,
        max(p) as p,
        {{ total('items') }} as items,
        {{ total('case when label then items else 0 end') }} as violations,
        {{ total('case when not label then items else 0 end') }} as clean,
        {{ total('case when is_first_half and label is not null then items else 0 end') }} as first_half,
        {{ total('case when is_first_half and label then items else 0 end') }} as first_half_violations,
        sum(case when label then squares else 0 end) as missed_squares,
        sum(case when label then products else 0 end) as missed_products,
        sum(case when not label then squares else 0 end) as false_blocks_squares,
        sum(case when not label then products else 0 end) as false_blocks_products
    from in_units
    where risk is not null
    group by series_key, risk
)

select
    *,
    {% for count in counts %}
        cast(sum({{ count }}) over up_to as bigint) as {{ count }}_up_to,
    {% endfor %}
    lead(risk) over rising as next_risk,
    lead(p) over rising as next_p
from levels
window
    rising as (partition by series_key order by risk),
    up_to as (partition by series_key order by risk rows unbounded preceding)
