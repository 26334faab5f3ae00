select
    folder_key,
    rule_key,
    constraint_id,
    rule_text,
    checker
from {{ source('runs', 'rules') }}
