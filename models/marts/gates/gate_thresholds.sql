select
    subject,
    version,
    threshold,
    observed_at,
    is_current,
    attempts,
    unusable,
    allows,
    allow_coverage,
    labelled_allows,
    false_allows,
    false_allow_rate,
    false_allow_upper_95,
    family_false_allow_upper_95,
    clustered_upper_95
from {{ ref('int_gate_curves') }}
where split = 'calibration'
order by subject, version, threshold
