select
    batch_key,
    folder_key,
    line,
    item_id,
    text
from {{ source('datasets', 'items') }}
