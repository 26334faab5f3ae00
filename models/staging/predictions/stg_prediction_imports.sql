select
    folder_key,
    scale,
    is_high_safe,
    doubtful_labels
from {{ source('datasets', 'prediction_import') }}
