with

predictions as (
    select * from {{ ref('int_predictions') }}
),

datasets as (
    select folder_key from predictions
    group by folder_key
    having min(judge) != max(judge) and count({{ trusted_label('predictions') }}) < count(*)
)

-- Labels that were drawn by one judge's score would bias the strata of another, so all share their mean.
-- It is rounded, since the last digits of a sum depend on the order of its parts.
select
    predictions.folder_key,
    predictions.line,
    floor(avg(predictions.p) * 1e12 + 0.4e0) / 1e12 as shared_p
from predictions
semi join datasets on predictions.folder_key = datasets.folder_key
group by predictions.folder_key, predictions.line
