select
    runs.run_name,
    rules.rule_key,
    rules.constraint_id,
    rules.rule_text,
    rules.rule_group
from {{ ref('int_rules') }} as rules
inner join {{ ref('int_runs') }} as runs on rules.folder_key = runs.folder_key
order by runs.run_name, rules.constraint_id, rules.rule_text
