select
    episode_key,
    rule_key,
    {{ calibration_bin('p') }} as bin,
    label_source,
    is_model_label,
    ground_truth is not null as has_ground_truth,
    {{ calibration_sums('p', 'label') }}
from {{ ref('int_checks') }}
group by all
