with

reviews as (
    select * from {{ ref('stg_reviews') }}
),

checked as (
    select
        folder_key,
        file,
        line,
        case
            {{ when_not_among('decision', ['allow', 'deny', 'defer'], "role = 'gate'") }}
            {{ when_not_among('decision', ['allow', 'deny', 'defer', 'error', 'timeout'], "role = 'reference'") }}
            {{ when_not_among('decision', ['allow', 'deny'], "role = 'label'") }}
            {{ when_not_among('reference_label', ['allow', 'deny', 'defer']) }}
            {{ when_not_among('split', ['calibration', 'holdout']) }}
            {{ when_not_among('error_kind', ['missing', 'provider', 'timeout', 'malformed', 'audit']) }}
            {{ when_not_probability('score', "'score'") }}
            {{ when_not_amounts(['elapsed_ms', 'provider_ms', 'overhead_ms', 'audit_ms', 'fallback_ms', 'turn_ms']) }}
            {{ when_not_amounts(['input_size', 'input_tokens', 'output_tokens']) }}
        end as problem
    from reviews

    union all

    select
        reviews.folder_key,
        reviews.file,
        reviews.line,
        case
            {{ when_not_probability('signals.probability', 'signals.name') }}
            {{ when_not_probability('signals.confidence', "'the confidence of ' || signals.name") }}
        end as problem
    from {{ ref('stg_review_signals') }} as signals
    inner join reviews on signals.folder_key = reviews.folder_key and signals.line = reviews.line
    where reviews.role = 'gate'
)

select
    checked.folder_key,
    checked.file,
    checked.line,
    checked.problem.reason,
    checked.problem.detail
from checked
where checked.problem is not null
