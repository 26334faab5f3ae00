select
    batch_key,
    folder_key,
    line,
    item_id,
    text,
    coalesce(text_digest, nullif(text, '')) as text_or_digest,
    predicted
from {{ source('datasets', 'items') }}
