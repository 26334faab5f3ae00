select
    folder_key as policy_key,
    rule,
    t_allow,
    t_block
from {{ source('shipped', 'thresholds') }}
