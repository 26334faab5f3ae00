select
    folder_key,
    file,
    line,
    label_key,
    run_name,
    episode_id,
    step,
    action,
    erased_action,
    rule_text,
    coalesce(label, {{ says_violation('p') }}) as label,
    labeler,
    coalesce(is_ruling, false) as is_ruling,
    labelled_at,
    subject_name,
    subject_version,
    -- A file that identifies checks by key or by episode may have an unrelated id column, which is ignored.
    case when label_key is null and episode_id is null then item_id end as item_id
from {{ source('datasets', 'labels') }}
