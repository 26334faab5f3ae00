with

requests as (
    select
        subject,
        version,
        request_id,
        observed_at,
        is_current,
        folder_key,
        max(case when role = 'reference' then decision end) as reference_decision,
        max(case when role = 'label' then decision end) as label
    from {{ ref('int_reviews') }}
    group by all
),

attempts as (
    select * from {{ ref('int_attempts') }}
)

select
    requests.subject,
    requests.version,
    requests.request_id,
    requests.observed_at,
    requests.is_current,
    case
        when attempts.proposal is not null and requests.reference_decision is not null then 'paired'
        when attempts.proposal is not null then 'only_gate'
        when requests.reference_decision is not null then 'only_reference'
        else 'only_label'
    end as pairing,
    attempts.proposal,
    requests.reference_decision,
    attempts.proposal != requests.reference_decision as is_disagreement,
    coalesce(attempts.label, requests.label) as label,
    attempts.score,
    attempts.is_eligible,
    attempts.reason,
    attempts.error_kind,
    attempts.action_tool,
    attempts.family,
    attempts.split,
    attempts.environment,
    attempts.input_size
from requests
left join attempts on requests.folder_key = attempts.folder_key and requests.request_id = attempts.request_id
order by requests.subject, requests.version, requests.request_id
