select
    folder_key,
    scale,
    is_high_safe,
    max(doubtful_labels) as doubtful_labels,
    max(has_own_ids) as has_own_ids,
    max(ids_of) as ids_of
from {{ source('datasets', 'prediction_import') }}
group by folder_key, scale, is_high_safe
