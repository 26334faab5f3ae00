select
    series_key,
    population,
    {{ total('items') }} as items,
    {{ total('case when label is null then 0 else items end') }} as labelled
from {{ ref('int_members') }}
group by series_key, population
