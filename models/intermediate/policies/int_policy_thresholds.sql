select
    policies.policy_key,
    thresholds.rule,
    {{ oriented('thresholds.t_allow', 'policies.is_high_safe') }} as allow_risk,
    {{ oriented('thresholds.t_block', 'policies.is_high_safe') }} as block_risk,
    {{ risk_as_probability('allow_risk', 'policies.scale', 'policies.is_high_safe') }} as p_allow
from {{ ref('stg_policies') }} as policies
inner join {{ ref('stg_thresholds') }} as thresholds on policies.policy_key = thresholds.policy_key
