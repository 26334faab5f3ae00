select
    folder_key,
    line,
    label
from {{ source('datasets', 'late_labels') }}
