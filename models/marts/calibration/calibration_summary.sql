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
    from {{ ref('int_series') }}
    group by all
),

cells as (
    select * from {{ ref('int_calibration_cells') }}
),

bins as (
    select * from {{ ref('int_calibration_bins') }}
    where not is_weighted
),

by_label_source as (
    select
        series_key,
        label_source,
        is_model_label,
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
        {{ total('case when label_source is null then checks else 0 end') }} as unlabelled,
        {{ total('case when is_answered and is_model_label then checks else 0 end') }} as model_labelled,
        bool_or(is_answered and label_source is not null and not is_model_label) as has_trusted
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

intervals as (
    select * from {{ ref('int_calibration_intervals') }}
    where not is_weighted
),

scores as (
    select
        series_key,
        {{ total('checks') }} as n,
        {{ total('positives') }} as positives,
        {{ ratio('sum(positives)', 'sum(checks)') }} as base_rate,
        {{ ratio('sum(sum_squared_error)', 'sum(checks)') }} as brier,
        {{ ratio('sum(sum_log_loss)', 'sum(checks)') }} as log_loss,
        {{ ratio('sum(correct)', 'sum(checks)') }} as accuracy_at_0_5
    from cells
    where bin is not null and label_source is not null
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
    coalesce(ece_ends.units, 0) as units,
    gaps.ece,
    {{ interval_of('ece', 'ece_ends') }},
    gaps.mce,
    scores.brier,
    {{ interval_of('brier', 'brier_ends') }},
    1 - {{ ratio('scores.brier', 'scores.base_rate * (1 - scores.base_rate)') }} as brier_skill,
    scores.log_loss,
    scores.accuracy_at_0_5,
    {% for suffix, weighted, plain in [
        ('', 'ece', 'gaps.ece'), ('_ci_low', 'ci_low', 'ece_ends.ci_low'), ('_ci_high', 'ci_high', 'ece_ends.ci_high')
    ] %}
        case
            when weighted.series_key is not null then weighted.{{ weighted }}
            when coverage.has_trusted then {{ plain }}
        end as weighted_ece{{ suffix }},
    {% endfor %}
    -- A few missing labels are borne, as a few missing answers are.
    weighted.series_key is not null
    and {{ ratio('coverage.checks - coverage.unanswered - scores.n', 'coverage.checks') }}
    > {{ number_setting('max_unanswered') }} as is_partly_labelled,
    coverage.model_labelled
from series
inner join coverage on series.series_key = coverage.series_key
left join gaps on series.series_key = gaps.series_key
left join scores on series.series_key = scores.series_key
left join intervals as ece_ends on series.series_key = ece_ends.series_key and ece_ends.metric = 'ece'
left join intervals as brier_ends on series.series_key = brier_ends.series_key and brier_ends.metric = 'brier'
left join {{ ref('int_weighted_eces') }} as weighted on series.series_key = weighted.series_key
order by series.series_key
