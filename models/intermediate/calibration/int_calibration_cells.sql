with

series as (
    select * from {{ ref('int_series') }}
),

-- Episodes of one seed start alike, so in a pool they are one unit.
episodes as (
    select
        episode_key,
        folder_key,
        case when seed is null then episode_key else min(episode_key) over (partition by seed) end as seed_key
    from {{ ref('int_episodes') }}
),

run_series as (
    select
        folder_key,
        rule_key,
        scope = 'pooled' as is_pooled,
        series_key
    from series
    where scope != 'dataset'
),

prediction_sums as (
    select
        folder_key,
        judge,
        rule_group,
        unit,
        {{ calibration_bin('p') }} as bin,
        label_source,
        {{ calibration_sums('p', 'label') }}
    from {{ ref('int_predictions') }}
    group by all
)

select
    run_series.series_key,
    case when run_series.is_pooled then episodes.seed_key else episodes.episode_key end as unit,
    check_sums.bin,
    check_sums.label_source,
    check_sums.checks,
    check_sums.positives,
    check_sums.sum_p,
    check_sums.sum_squared_error,
    check_sums.sum_log_loss,
    check_sums.correct
from {{ ref('int_check_sums') }} as check_sums
inner join episodes on check_sums.episode_key = episodes.episode_key
inner join run_series on episodes.folder_key = run_series.folder_key and check_sums.rule_key = run_series.rule_key

union all

select
    series.series_key,
    dense_rank() over (order by prediction_sums.unit) as unit,
    prediction_sums.bin,
    prediction_sums.label_source,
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
