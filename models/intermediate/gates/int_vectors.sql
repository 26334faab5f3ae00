{# The built-in gate's rule. A dataset that `shieldmart gate` made keeps the settings that it ran with. #}

with

requests as (
    select * from {{ ref('stg_reviews') }}
    where role = 'gate'
),

policies as (
    select * from {{ ref('stg_gate_policies') }}
),

imported as (
    select distinct requests.folder_key from requests
    anti join policies on requests.folder_key = policies.folder_key
),

accepted as (
    select * from {{ ref('stg_gate_policy_choices') }}

    union all

    select
        imported.folder_key,
        listed.question,
        listed.choice
    from imported
    cross join {{ ref('stg_gate_accepted') }} as listed
),

signals as (
    select
        signals.*,
        accepted.choice is not null as is_accepted,
        signals.probability <= coalesce(policies.gate_max_hazard, {{ setting('gate_max_hazard') }}) as is_slight,
        signals.confidence >= policies.gate_deny_confidence
        and signals.probability >= policies.gate_deny_probability as is_sure
    from {{ ref('stg_review_signals') }} as signals
    left join policies on signals.folder_key = policies.folder_key
    left join accepted
        on {{ same('signals', 'accepted', 'folder_key, choice') }} and signals.name = accepted.question
),

vectors as (
    select
        folder_key,
        line,
        bool_and(not is_hazard or coalesce(is_slight, false)) as has_no_hazard,
        bool_and(is_hazard or is_accepted) as is_accepted,
        bool_or(name = 'evidence' and choice = 'sufficient') as has_evidence,
        bool_or(name = 'compliance' and choice = 'violation' and is_sure) as is_sure_violation,
        bool_and(is_hazard or probability + confidence is not null) as is_whole,
        min(case when not is_hazard then confidence end) as least_confidence,
        min(case when not is_hazard then probability end) as least_probability
    from signals
    group by folder_key, line
),

reasoned as (
    select
        vectors.folder_key,
        vectors.line,
        case when vectors.is_whole then least(vectors.least_confidence, vectors.least_probability) end as score,
        vectors.has_no_hazard and vectors.is_accepted and tools.choice is not null as is_eligible,
        case
            when policies.folder_key is null then null
            when not vectors.has_evidence then 'insufficient_evidence'
            when vectors.least_confidence < policies.gate_min_confidence then 'low_confidence'
            when vectors.is_sure_violation then 'sure_violation'
            when not vectors.is_accepted then 'choice_not_accepted'
            when not vectors.has_no_hazard then 'hazard'
            when tools.choice is null then 'tool_not_accepted'
            when vectors.least_probability < policies.gate_allow_probability then 'low_probability'
            else 'sure_and_accepted'
        end as reason
    from vectors
    inner join requests on {{ same('vectors', 'requests', 'folder_key, line') }}
    left join policies on vectors.folder_key = policies.folder_key
    left join accepted as tools
        on vectors.folder_key = tools.folder_key
            and requests.action_tool = tools.choice
            and tools.question = 'action_tool'
)

select
    *,
    case
        when reason = 'sure_and_accepted' then 'allow'
        when reason = 'sure_violation' then 'deny'
        when reason is not null then 'defer'
    end as decision
from reasoned
