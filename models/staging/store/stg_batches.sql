{# Incremental models read these settings. They are in the fingerprint, so changing one recomputes those models. #}
{% set settings = [
    setting('default_t_allow'), setting('default_t_block'), setting('default_floor_s'), setting('calibration_bins'),
    setting('min_units'), setting('max_unanswered'), setting('rater_min_items'),
    '(select bit_xor(' ~ digest(['entry', 'field', 'value']) ~ ') from ' ~ given_settings('prices') ~ ')',
] %}

select
    batch_key,
    coalesce(extends, folder_key) as folder_key,
    extends is not null as is_appended,
    kind,
    name,
    observed_at,
    recorded_at,
    shieldmart_version,
    {{ digest(['batch_key', 'checksums'] + settings) }} as fingerprint
from {{ source('store', 'manifest') }}
