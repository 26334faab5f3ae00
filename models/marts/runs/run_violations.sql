with

violations as (
    select * from {{ ref('episode_violations') }}
)

select
    run_name,
    constraint_id,
    {{ sorted_list('rule_text', ' | ') }} as rule_text,
    cast({{ complete('sum', 'violations') }} as bigint) as violations
from violations
group by run_name, constraint_id
order by run_name, constraint_id
