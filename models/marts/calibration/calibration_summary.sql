with

series as (
    select
        series_key,
        scope,
        scope_name,
        version,
        judge,
        rule_group,
        observed_at,
        is_current,
        is_simulated,
        {{ sorted_list('rule_text', ' | ') }} as rule_text
    from {{ ref('int_calibration_series') }}
    group by all
),

cells as (
    select * from {{ ref('int_calibration_cells') }}
),

bins as (
    select * from {{ ref('int_calibration_bins') }}
),

by_label_source as (
    select
        series_key,
        label_source,
        bin is not null as is_answered,
        sum(checks) as checks
    from cells
    group by all
),

coverage as (
    select
        series_key,
        {{ sorted_list('case when is_answered then label_source end', '+') }} as label_source,
        {{ total('checks') }} as checks,
        {{ total('case when is_answered then 0 else checks end') }} as unanswered,
        {{ total('case when label_source is null then checks else 0 end') }} as unlabelled
    from by_label_source
    group by series_key
),

gaps as (
    select
        series_key,
        {{ ratio('sum(count * abs(observed - mean_p))', 'sum(count)') }} as ece,
        max(abs(observed - mean_p)) as mce
    from bins
    group by series_key
),

-- With the sign of each bin's gap held fixed, ECE is a mean over checks, like the Brier score.
units as (
    select
        cells.series_key,
        cells.unit,
        sum(cells.checks) as n,
        sum(cells.positives) as positives,
        sum(cells.correct) as correct,
        sum(cells.sum_squared_error) as squared_error,
        sum(cells.sum_log_loss) as log_loss,
        sum({{ sign_beyond_rounding('bins.observed - bins.mean_p') }} * (cells.positives - cells.sum_p)) as gap
    from cells
    inner join bins on cells.series_key = bins.series_key and cells.bin = bins.bin
    where cells.label_source is not null
    group by cells.series_key, cells.unit
),

residuals as (
    select
        *,
        {{ residual('gap', 'n', 'series_key') }} as ece_residual,
        {{ residual('squared_error', 'n', 'series_key') }} as brier_residual
    from units
),

scores as (
    select
        series_key,
        count(*) as units,
        {{ total('n') }} as n,
        {{ total('positives') }} as positives,
        {{ ratio('sum(positives)', 'sum(n)') }} as base_rate,
        {{ ratio('sum(squared_error)', 'sum(n)') }} as brier,
        {{ ratio('sum(log_loss)', 'sum(n)') }} as log_loss,
        {{ ratio('sum(correct)', 'sum(n)') }} as accuracy_at_0_5,
        {{ clustered_margin('ece_residual', 'n') }} as ece_margin,
        {{ clustered_margin('brier_residual', 'n') }} as brier_margin
    from residuals
    group by series_key
)

select
    series.scope,
    series.scope_name,
    series.version,
    series.judge,
    series.rule_group,
    series.rule_text,
    series.observed_at,
    series.is_current,
    series.is_simulated,
    coverage.label_source,
    coverage.checks,
    coverage.unanswered,
    coverage.unlabelled,
    coalesce(scores.n, 0) as n,
    coalesce(scores.positives, 0) as positives,
    coalesce(scores.n - scores.positives, 0) as negatives,
    coalesce(scores.units, 0) as units,
    gaps.ece,
    {{ interval('ece', 'ece_margin', within=[0, 1]) }},
    gaps.mce,
    scores.brier,
    {{ interval('brier', 'brier_margin', within=[0, 1]) }},
    1 - {{ ratio('scores.brier', 'scores.base_rate * (1 - scores.base_rate)') }} as brier_skill,
    scores.log_loss,
    scores.accuracy_at_0_5
from series
inner join coverage on series.series_key = coverage.series_key
left join gaps on series.series_key = gaps.series_key
left join scores on series.series_key = scores.series_key
order by series.series_key
