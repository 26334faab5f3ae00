select
    policies.policy_key,
    policies.scope,
    policies.subject,
    policies.shipped_at,
    policies.is_current,
    thresholds.rule,
    thresholds.t_allow,
    thresholds.t_block
from {{ ref('policies') }} as policies
inner join {{ ref('stg_thresholds') }} as thresholds on policies.policy_key = thresholds.policy_key
order by policies.scope, policies.subject, policies.shipped_at, policies.policy_key, thresholds.rule
