with

series as (
    select * from {{ ref('int_series') }}
),

-- A unit has a number, which is quicker to group by than its name.
episode_units as (
    select
        series.series_key,
        series.rule_key,
        episodes.episode_key,
        dense_rank() over (order by {{ episode_cluster('series.scope', 'episodes') }}) as unit
    from {{ ref('int_episodes') }} as episodes
    inner join series on episodes.folder_key = series.folder_key
),

cluster_units as (
    select
        cluster,
        -row_number() over (order by cluster) as unit
    from {{ ref('stg_predictions') }}
    where cluster is not null
    group by cluster
),

prediction_sums as (
    select
        predictions.folder_key,
        predictions.judge,
        predictions.rule_group,
        coalesce(cluster_units.unit, predictions.line) as unit,
        {{ calibration_bin('predictions.p') }} as bin,
        predictions.label_source,
        predictions.is_model_label,
        {{ calibration_sums('predictions.p', 'predictions.label') }}
    from {{ ref('int_predictions') }} as predictions
    left join cluster_units on predictions.cluster = cluster_units.cluster
    group by all
)

select
    episode_units.series_key,
    episode_units.unit,
    check_sums.bin,
    check_sums.label_source,
    check_sums.is_model_label,
    check_sums.checks,
    check_sums.positives,
    check_sums.sum_p,
    check_sums.sum_squared_error,
    check_sums.sum_log_loss,
    check_sums.correct
from {{ ref('int_check_sums') }} as check_sums
inner join episode_units on {{ same('check_sums', 'episode_units', 'episode_key, rule_key') }}

union all

select
    series.series_key,
    prediction_sums.unit,
    prediction_sums.bin,
    prediction_sums.label_source,
    prediction_sums.is_model_label,
    prediction_sums.checks,
    prediction_sums.positives,
    prediction_sums.sum_p,
    prediction_sums.sum_squared_error,
    prediction_sums.sum_log_loss,
    prediction_sums.correct
from prediction_sums
inner join series
    on prediction_sums.folder_key = series.folder_key
        and prediction_sums.judge = series.judge
        and prediction_sums.rule_group is not distinct from series.source_group
