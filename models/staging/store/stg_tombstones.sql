select
    folder_key,
    retired_folder_key
from {{ source('store', 'tombstones') }}
