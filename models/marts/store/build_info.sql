select
    {{ dbt.string_literal(run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')) }}::timestamp as built_at,
    max(recorded_at) as newest_record_at,
    count(*) as record_folders,
    '{{ var("shieldmart_version") }}' as version,
    cast({{ var('default_t_allow') }} as double) as default_t_allow,
    cast({{ var('default_t_block') }} as double) as default_t_block,
    cast({{ var('default_floor_s') }} as double) as default_floor_s,
    {{ var('calibration_bins') }} as calibration_bins
from {{ ref('int_folders') }}
