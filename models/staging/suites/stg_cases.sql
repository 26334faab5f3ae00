select
    folder_key,
    file,
    line,
    case_id,
    type,
    mode,
    status,
    elapsed_ms,
    max_ms,
    cost_usd,
    question,
    expectation
from {{ source('datasets', 'cases') }}
