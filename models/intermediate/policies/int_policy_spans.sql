{#
    A policy applies to its own judge in any version of its dataset, or to every run of its experiment. If a version has
    only one judge, the policy applies to that judge whatever its column is called. The scores must have the same scale
    and direction as the thresholds.
#}
with

judges as (
    select
        folders.folder_key,
        folders.scope,
        folders.subject,
        sources.judge,
        max(sources.scale) as scale,
        bool_or(coalesce(versions.is_high_safe, false)) as is_high_safe,
        count(*) over (partition by folders.folder_key) = 1 as is_alone
    from {{ ref('int_policy_folders') }} as folders
    inner join {{ ref('int_sources') }} as sources on folders.folder_key = sources.folder_key
    left join {{ ref('int_prediction_versions') }} as versions on folders.folder_key = versions.folder_key
    group by folders.folder_key, folders.scope, folders.subject, sources.judge
)

select
    policies.policy_key,
    judges.folder_key,
    judges.judge,
    policies.has_queue,
    policies.has_rules,
    thresholds.p_allow,
    cast(policies.shipped_at as date) as from_day,
    cast(lead(policies.shipped_at) over in_order as date) as until_day,
    cast(first_value(policies.shipped_at) over in_order as date) as first_day
from {{ ref('policies') }} as policies
inner join judges on {{ same('policies', 'judges', 'scope, subject, scale, is_high_safe') }}
left join {{ ref('int_policy_thresholds') }} as thresholds
    on policies.policy_key = thresholds.policy_key and thresholds.rule = '(all)'
where
    not policies.is_retired
    and (policies.judge = judges.judge or judges.is_alone)
    and (
        not policies.has_rules
        or judges.scope = 'pooled'
        or judges.folder_key in (select ruled.folder_key from {{ ref('int_rule_folders') }} as ruled)
    )
window
    in_order as (
        partition by judges.folder_key, judges.judge
        order by policies.shipped_at, policies.is_current, policies.replaced_at, policies.policy_key
    )
