select
    folder_key,
    episode_key,
    step,
    rank,
    rule_key,
    {{ without_overshoot('p_violation') }} as p,
    ground_truth,
    label_key
from {{ source('runs', 'checks') }}
