with

reviews as (
    select * from {{ ref('int_reviews') }}
),

signals as (
    select * from {{ ref('stg_review_signals') }}
),

accepted as (
    select * from {{ ref('stg_gate_accepted') }}
),

prices as (
    select * from {{ ref('int_prices') }}
),

vectors as (
    select
        signals.folder_key,
        signals.line,
        bool_and(
            case
                when signals.is_hazard
                    then coalesce(signals.probability <= {{ number_setting('gate_max_hazard') }}, false)
                else accepted.choice is not null
            end
        ) as is_acceptable,
        case
            when bool_and(signals.is_hazard or signals.probability + signals.confidence is not null)
                then min(case when not signals.is_hazard then least(signals.probability, signals.confidence) end)
        end as score
    from signals
    left join accepted on signals.name = accepted.question and signals.choice = accepted.choice
    group by signals.folder_key, signals.line
),

attempts as (
    select
        gate.*,
        coalesce(labels.decision, gate.reference_label) as label,
        case when vectors.line is null then gate.score else vectors.score end as gate_score,
        vectors.line is null or (vectors.is_acceptable and tools.choice is not null) as is_eligible,
        coalesce(
            gate.error_kind,
            case gate.reason
                when 'provider_failed_or_invalid_response' then 'provider'
                when 'audit_unavailable' then 'audit'
            end
        ) as failure,
        {{ token_cost('gate', 'prices') }} as priced_usd
    from reviews as gate
    left join reviews as labels
        on gate.folder_key = labels.folder_key and gate.request_id = labels.request_id and labels.role = 'label'
    left join vectors on gate.folder_key = vectors.folder_key and gate.line = vectors.line
    left join accepted as tools on gate.action_tool = tools.choice and tools.question = 'action_tool'
    left join prices on {{ is_in_force('prices', 'gate.model', 'gate.observed_at') }}
    where gate.role = 'gate'
)

select
    dataset,
    version,
    observed_at,
    is_current,
    folder_key,
    request_id,
    decision as proposal,
    label,
    label != 'allow' as is_false_if_allowed,
    gate_score as score,
    is_eligible,
    reason,
    failure as error_kind,
    action_tool,
    family,
    -- A family stays together: it follows a split that any of its requests was given, or else its hash.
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
