select
    folder_key,
    line,
    slice,
    coalesce(value, '(none)') as value
from {{ source('datasets', 'item_slices') }}
