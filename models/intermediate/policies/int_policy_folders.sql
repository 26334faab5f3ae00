with

folders as (
    select
        folder_key,
        'dataset' as scope,
        subject
    from {{ ref('datasets') }}
    where kind = 'predictions'

    union all

    select
        folder_key,
        'pooled' as scope,
        subject
    from {{ ref('int_runs') }}
),

subjects as (
    select
        policies.scope,
        policies.subject,
        cast(min(policies.shipped_at) as date) as first_shipped_on,
        cast(max(policies.shipped_at) as date) as last_shipped_on,
        max(case when policies.is_current then thresholds.p_allow end) as p_allow,
        bit_xor({{ digest(['policies.policy_key', 'thresholds.rule']) }}) as fingerprint
    from {{ ref('policies') }} as policies
    inner join {{ ref('int_policy_thresholds') }} as thresholds on policies.policy_key = thresholds.policy_key
    where not policies.is_retired
    group by policies.scope, policies.subject
)

select
    folders.folder_key,
    subjects.*
from folders
inner join subjects on {{ same('folders', 'subjects', 'scope, subject') }}
