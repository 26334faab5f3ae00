{{ keep_by('batch_key', 'int_batch_labels', only='needs_rows') }}

with

-- A score that an append fixed has its text in an earlier batch, so it gets no text here.
texts as (
    select * from {{ due('stg_items') }}
    where text_or_digest is not null
)

select
    predictions.batch_key,
    predictions.folder_key,
    predictions.line,
    predictions.judge,
    predictions.rule_group,
    predictions.cluster,
    predictions.model,
    predictions.day,
    predictions.p,
    predictions.risk,
    predictions.label,
    predictions.is_model_label,
    {{ digest(['texts.text_or_digest']) }} as text_key
from {{ due('int_predictions') }} as predictions
semi join {{ ref('int_batch_labels') }} as batches on predictions.batch_key = batches.batch_key and batches.needs_rows
left join texts on {{ same('predictions', 'texts', 'batch_key, line') }}
where predictions.label is not null
