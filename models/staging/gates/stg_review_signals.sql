select
    folder_key,
    line,
    is_hazard,
    name,
    choice,
    probability,
    confidence
from {{ source('datasets', 'review_signals') }}
