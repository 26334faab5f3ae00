select
    folder_key,
    line,
    {{ row_id('item_id', 'line') }} as item,
    text
from {{ source('datasets', 'rubric_items') }}
