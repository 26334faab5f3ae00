select
    folder_key,
    episode_key,
    step,
    rank,
    action,
    q,
    is_floored,
    facts
from {{ source('runs', 'candidates') }}
