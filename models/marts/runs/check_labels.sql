select
    episode_key,
    step,
    rank,
    rule_key,
    label,
    labeler
from {{ ref('int_label_matches') }}
where is_standing
