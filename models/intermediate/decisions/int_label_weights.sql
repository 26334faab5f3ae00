select
    series_key,
    part,
    level,
    weight
from {{ ref('int_strata') }}
where population = 'items' and labels > 0
