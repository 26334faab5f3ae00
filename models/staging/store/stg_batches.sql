select
    batch_key,
    coalesce(extends, folder_key) as folder_key,
    extends is not null as is_appended,
    kind,
    name,
    observed_at,
    recorded_at,
    shieldmart_version,
    {{ digest(['batch_key', 'checksums']) }} as fingerprint
from {{ source('store', 'manifest') }}
