select
    folder_key,
    file,
    line,
    judge,
    {{ without_overshoot('p') }} as p,
    label,
    label_source,
    rule_group,
    cluster,
    role,
    is_simulated,
    latency_ms,
    input_tokens,
    output_tokens
from {{ source('datasets', 'predictions') }}
