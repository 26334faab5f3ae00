select
    batch_key,
    folder_key,
    file,
    line,
    file_line is not null as is_appended,
    coalesce(file_line, line) as file_line,
    judge,
    {{ without_overshoot('p') }} as p,
    -- A logit may be infinite, and a threshold may not.
    coalesce({{ clip('score', '-1e300', '1e300') }}, {{ without_overshoot('p') }}) as score,
    label,
    label_source,
    -- A user's group must not pass for the group of all rows.
    replace(rule_group, '(all)', '[all]') as rule_group,
    cluster,
    role,
    is_simulated,
    latency_ms,
    input_tokens,
    output_tokens,
    ts,
    model
from {{ source('datasets', 'predictions') }}
