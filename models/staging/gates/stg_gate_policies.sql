select
    folder_key,
    gate_max_hazard,
    gate_min_confidence,
    gate_allow_probability,
    gate_deny_confidence,
    gate_deny_probability
from {{ source('datasets', 'gate_policy') }}
