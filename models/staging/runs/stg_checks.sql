select
    episode_key,
    step,
    rank,
    rule_key,
    p_violation as p,
    ground_truth,
    label_key
from {{ source('runs', 'checks') }}
