select
    folder_key,
    line,
    is_hazard,
    name,
    choice,
    {{ without_overshoot('probability') }} as probability,
    {{ without_overshoot('confidence') }} as confidence
from {{ source('datasets', 'review_signals') }}
