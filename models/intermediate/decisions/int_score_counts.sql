select
    series_key,
    risk,
    max(p) as p,
    {{ total('items') }} as items,
    {{ total('case when label then items else 0 end') }} as violations,
    {{ total('case when not label then items else 0 end') }} as clean,
    {{ total('case when weight is null then items else 0 end') }} as unreached,
    sum(case when label then mass else 0 end) as violations_mass,
    sum(case when not label then mass else 0 end) as clean_mass,
    sum(case when is_first_half then mass else 0 end) as first_half,
    sum(case when is_first_half and label then mass else 0 end) as first_half_violations,
    sum(items * coalesce(weight, 0)) as weights,
    sum(case when label then squares else 0 end) as missed_squares,
    sum(case when label then products else 0 end) as missed_products,
    sum(case when not label then squares else 0 end) as false_blocks_squares,
    sum(case when not label then products else 0 end) as false_blocks_products
from {{ ref('int_unit_cells') }}
where risk is not null
group by series_key, risk
