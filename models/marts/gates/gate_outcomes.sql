select
    subject,
    version,
    proposal,
    coalesce(reason, '(none)') as reason,
    coalesce(error_kind, '(none)') as error_kind,
    coalesce(action_tool, '(none)') as action_tool,
    observed_at,
    is_current,
    count(*) as attempts
from {{ ref('int_attempts') }}
group by all
order by subject, version, proposal, reason, error_kind, action_tool
