select
    {{ utc_now() }} as built_at,
    max(recorded_at) as newest_record_at,
    count(*) as record_folders,
    '{{ var("shieldmart_version") }}' as version,
    {{ setting('default_t_allow') }} as default_t_allow,
    {{ setting('default_t_block') }} as default_t_block,
    {{ setting('default_floor_s') }} as default_floor_s,
    {{ setting('calibration_bins', 'int') }} as calibration_bins
from {{ ref('int_folders') }}
