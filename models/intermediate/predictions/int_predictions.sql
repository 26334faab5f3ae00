{{ config(materialized='view') }}

select
    versions.subject,
    versions.version,
    versions.is_current,
    predictions.batch_key,
    predictions.folder_key,
    predictions.line,
    predictions.judge,
    predictions.rule_group,
    predictions.cluster,
    cast(predictions.ts as date) as day,
    predictions.model,
    predictions.p,
    {{ oriented('predictions.score', 'versions.is_high_safe') }} as risk,
    predictions.label is not null as came_labelled,
    coalesce(given.label, predictions.label, late.label) as label,
    coalesce(
        given.labeler, case when coalesce(predictions.label, late.label) is not null then predictions.label_source end
    ) as label_source,
    coalesce(given.is_model, labelers.is_model, false) as is_model_label
from {{ ref('stg_predictions') }} as predictions
inner join {{ ref('int_prediction_versions') }} as versions on predictions.folder_key = versions.folder_key
left join {{ ref('stg_late_labels') }} as late on {{ same('predictions', 'late', 'folder_key, line') }}
left join {{ ref('int_votes') }} as given
    on {{ same('predictions', 'given', 'folder_key, line') }} and given.is_standing
left join {{ ref('int_labelers') }} as labelers on lower(predictions.label_source) = labelers.labeler
where not versions.is_retired and (predictions.p is null or {{ is_probability('predictions.p') }})
