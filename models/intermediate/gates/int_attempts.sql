with

reviews as (
    select * from {{ ref('int_reviews') }}
),

prices as (
    select * from {{ ref('stg_prices') }}
),

vectors as (
    select * from {{ ref('int_vectors') }}
),

attempts as (
    select
        gate.*,
        coalesce(labels.decision, gate.reference_label) as label,
        case when vectors.line is null then gate.score else vectors.score end as gate_score,
        coalesce(vectors.is_eligible, true) as is_eligible,
        coalesce(gate.decision, vectors.decision) as proposal,
        coalesce(gate.reason, vectors.reason) as gate_reason,
        coalesce(
            gate.error_kind,
            case gate.reason
                when 'provider_failed_or_invalid_response' then 'provider'
                when 'audit_unavailable' then 'audit'
            end
        ) as failure,
        {{ token_cost('gate', 'prices', has_cached_tokens=false) }} as priced_usd
    from reviews as gate
    left join reviews as labels
        on gate.folder_key = labels.folder_key and gate.request_id = labels.request_id and labels.role = 'label'
    left join vectors on gate.folder_key = vectors.folder_key and gate.line = vectors.line
    left join prices on {{ is_in_force('prices', 'gate.model', 'gate.observed_at') }}
    where gate.role = 'gate'
)

select
    subject,
    version,
    observed_at,
    is_current,
    folder_key,
    request_id,
    proposal,
    label,
    label != 'allow' as is_false_if_allowed,
    gate_score as score,
    is_eligible,
    gate_reason as reason,
    failure as error_kind,
    action_tool,
    family,
    -- Keep a family in one split: the split that any of its requests was given, or else one chosen by its hash.
    coalesce(
        split,
        case when family is not null then max(split) over (partition by folder_key, family) end,
        case when md5(coalesce(family, request_id)) < '8' then 'calibration' else 'holdout' end
    ) as split,
    split is null as is_split_inferred,
    environment,
    model,
    policy_hash,
    question_hash,
    concat_ws('/', coalesce(model, ''), coalesce(policy_hash, ''), coalesce(question_hash, '')) as gate_version,
    coalesce(benchmark_provider = 'scripted-fixture', false) as is_scripted,
    input_size,
    input_tokens,
    -- No tokens are spent where no model answered.
    case
        when input_tokens is not null then priced_usd
        when route in ('deterministic', 'cached') or failure in ('missing', 'provider', 'timeout') then 0
    end as cost_usd
from attempts
