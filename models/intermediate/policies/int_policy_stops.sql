{{ keep_by('batch_key', 'int_batches', only='has_policy') }}

with

scores as (
    select
        scores.*,
        spans.policy_key,
        spans.has_queue
    from {{ due('int_scores') }} as scores
    inner join {{ ref('int_policy_spans') }} as spans
        on {{ is_in_span('scores', 'spans') }} and spans.has_rules = (scores.rule != '(all)')
)

{{ stopped_items('scores', ref('int_policy_thresholds'), 'policy_key') }}
