select
    folder_key,
    labeler,
    is_model
from {{ source('datasets', 'labelers') }}
where is_model is not null
