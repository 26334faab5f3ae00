select
    folder_key,
    file,
    line,
    label_key,
    run_name,
    episode_id,
    step,
    action,
    rule_text,
    label,
    labeler,
    labelled_at
from {{ source('datasets', 'labels') }}
