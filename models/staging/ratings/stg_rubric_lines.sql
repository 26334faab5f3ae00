select
    folder_key,
    criterion,
    rule_text
from {{ source('datasets', 'rubric_lines') }}
