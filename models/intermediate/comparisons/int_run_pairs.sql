select
    'before_after' as comparison,
    subject,
    off_run_name as baseline,
    on_run_name as candidate
from {{ ref('experiments') }}
where off_run_name is not null and on_run_name is not null

union all

select
    'run_changes' as comparison,
    subject,
    previous_run_name as baseline,
    run_name as candidate
from {{ ref('runs') }}
where is_current and previous_run_name is not null
