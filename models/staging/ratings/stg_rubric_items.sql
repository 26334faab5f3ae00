select
    folder_key,
    line,
    {{ row_id('item_id', 'line') }} as item,
    text,
    coalesce(text_digest, text) as text_or_digest
from {{ source('datasets', 'rubric_items') }}
