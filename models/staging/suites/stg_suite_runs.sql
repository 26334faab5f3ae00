select
    folder_key,
    commit_id,
    dataset_hash,
    model
from {{ source('datasets', 'suite_run') }}
