{{ config(materialized='view') }}

with

predictions as (
    select * from {{ ref('stg_predictions') }}
),

datasets as (
    select * from {{ ref('int_prediction_versions') }}
)

select
    datasets.dataset,
    datasets.version,
    datasets.observed_at,
    datasets.is_current,
    predictions.folder_key,
    predictions.line,
    predictions.is_appended,
    predictions.judge,
    predictions.p,
    {{ oriented('predictions.score', 'datasets.is_high_safe') }} as risk,
    coalesce(given.label, predictions.label, late.label) as label,
    coalesce(
        given.labeler, case when coalesce(predictions.label, late.label) is not null then predictions.label_source end
    ) as label_source,
    coalesce(given.is_model, labelers.is_model, false) as is_model_label,
    -- A user's group must not pass for the group of all rows.
    replace(predictions.rule_group, '(all)', '[all]') as rule_group,
    predictions.role,
    predictions.is_simulated,
    predictions.latency_ms,
    predictions.input_tokens,
    predictions.output_tokens,
    predictions.ts,
    predictions.model,
    predictions.cluster
from predictions
inner join datasets on predictions.folder_key = datasets.folder_key
left join {{ ref('stg_late_labels') }} as late on {{ same('predictions', 'late', 'folder_key, line') }}
left join {{ ref('int_row_label_matches') }} as given
    on predictions.folder_key = given.row_folder_key and predictions.line = given.row_line and given.is_standing
left join {{ ref('int_labelers') }} as labelers on lower(predictions.label_source) = labelers.labeler
where predictions.p is null or {{ is_probability('predictions.p') }}
