select
    folder_key,
    line,
    criterion,
    judge,
    {{ says_violation('p') }} as is_broken,
    model,
    is_simulated,
    input_tokens,
    cached_input_tokens,
    output_tokens
from {{ source('datasets', 'rubric_answers') }}
