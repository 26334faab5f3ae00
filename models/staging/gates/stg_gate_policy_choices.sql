select
    folder_key,
    question,
    choice
from {{ source('datasets', 'gate_policy_choices') }}
