select
    folder_key,
    episode_key,
    step,
    rank,
    action,
    q,
    is_floored,
    facts,
    coalesce(action like 'forgotten %' and length(action) = 26 and facts is null, false) as is_forgotten
from {{ source('runs', 'candidates') }}
