select distinct
    spans.policy_key,
    sources.series_key,
    sources.is_current as is_of_current_version
from {{ ref('int_policy_spans') }} as spans
inner join {{ ref('int_series_sources') }} as sources
    on spans.folder_key = sources.folder_key and coalesce(spans.judge = sources.judge, true)
where sources.rule_group = '(all)' and sources.scope != 'run'
