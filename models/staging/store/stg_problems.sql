select
    folder_key,
    episode_key,
    episode_id,
    seed,
    file,
    line,
    reason,
    detail
from {{ source('store', 'problems') }}
