select
    folder_key,
    scale,
    is_high_safe,
    max(doubtful_labels) as doubtful_labels
from {{ source('datasets', 'prediction_import') }}
group by folder_key, scale, is_high_safe
