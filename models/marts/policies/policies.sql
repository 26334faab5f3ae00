with

shipped as (
    select
        policies.*,
        folders.name as subject,
        folders.observed_at as shipped_at,
        folders.recorded_at,
        folders.is_retired
    from {{ ref('stg_policies') }} as policies
    inner join {{ ref('int_folders') }} as folders on policies.policy_key = folders.folder_key
)

select
    shipped.policy_key,
    shipped.scope,
    shipped.subject,
    shipped.shipped_at,
    case when not shipped.is_retired then lead(shipped.shipped_at) over in_order end as replaced_at,
    not shipped.is_retired and lead(shipped.policy_key) over in_order is null as is_current,
    shipped.is_retired,
    shipped.judge,
    shipped.model,
    pair.t_allow,
    pair.t_block,
    pair.policy_key is null as has_rules,
    shipped.scale,
    shipped.is_high_safe,
    shipped.has_queue,
    shipped.max_missed,
    shipped.max_false_blocks,
    shipped.max_escalated,
    shipped.is_proven,
    shipped.items,
    shipped.violations,
    shipped.clean,
    shipped.allowed,
    shipped.blocked,
    shipped.escalations,
    shipped.missed,
    shipped.false_blocks,
    shipped.missed_rate,
    shipped.missed_upper_95,
    shipped.false_block_rate,
    shipped.false_block_upper_95,
    shipped.escalation_rate
from shipped
left join {{ ref('stg_thresholds') }} as pair on shipped.policy_key = pair.policy_key and pair.rule = '(all)'
window
    in_order as (
        partition by shipped.scope, shipped.subject, shipped.is_retired order by shipped.shipped_at, shipped.recorded_at
    )
order by shipped.scope, shipped.subject, shipped.shipped_at, shipped.recorded_at
