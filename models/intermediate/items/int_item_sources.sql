-- One rule's items are kept apart in pools and datasets alone. In each run too, they would take twice the work.
select distinct
    series_key,
    scope,
    folder_key,
    judge,
    rule_group = '(all)' as is_all_rules,
    case when scope = 'dataset' then source_group end as source_group,
    case when rule_group != '(all)' then rule_key end as rule_key
from {{ ref('int_series') }}
where scope != 'run' or rule_group = '(all)'
