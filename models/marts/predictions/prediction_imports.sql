select
    dataset,
    version,
    observed_at,
    is_current,
    scale,
    is_high_safe,
    doubtful_labels
from {{ ref('int_prediction_versions') }}
order by dataset, version
