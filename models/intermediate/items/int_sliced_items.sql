{{ config(materialized='view') }}

select
    *,
    cast(null as string) as slice,
    cast(null as string) as value
from {{ ref('int_items') }}

union all

select
    items.*,
    slices.slice,
    slices.value
from {{ ref('int_items') }} as items
inner join {{ ref('stg_item_slices') }} as slices on {{ same('items', 'slices', 'folder_key, line') }}
where items.line is not null
