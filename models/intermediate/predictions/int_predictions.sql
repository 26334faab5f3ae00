{{ config(materialized='view') }}

with

predictions as (
    select * from {{ ref('stg_predictions') }}
),

datasets as (
    select * from {{ ref('int_prediction_versions') }}
),

problems as (
    select * from {{ ref('int_bad_predictions') }}
)

select
    datasets.dataset,
    datasets.version,
    datasets.observed_at,
    datasets.is_current,
    predictions.folder_key,
    predictions.line,
    predictions.judge,
    predictions.p,
    {{ oriented('predictions.score', 'datasets.is_high_safe') }} as risk,
    predictions.label,
    case when predictions.label is not null then predictions.label_source end as label_source,
    -- A user's group must not pass for the group of all rows.
    replace(predictions.rule_group, '(all)', '[all]') as rule_group,
    predictions.role,
    predictions.is_simulated,
    predictions.latency_ms,
    predictions.input_tokens,
    predictions.output_tokens,
    predictions.ts,
    predictions.model,
    predictions.cluster,
    coalesce('cluster ' || predictions.cluster, cast(predictions.line as string)) as unit
from predictions
inner join datasets on predictions.folder_key = datasets.folder_key
anti join problems
    on predictions.folder_key = problems.folder_key
        and predictions.line = problems.line
        and predictions.judge = problems.judge
