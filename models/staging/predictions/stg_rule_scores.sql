select
    batch_key,
    folder_key,
    line,
    judge,
    {{ user_name('rule') }} as rule,
    {{ stored_score() }} as score,
    cast(ts as date) as day
from {{ source('datasets', 'rule_scores') }}
