select
    folder_key,
    kind,
    name,
    observed_at,
    recorded_at,
    shieldmart_version
from {{ source('store', 'manifest') }}
where extends is null
