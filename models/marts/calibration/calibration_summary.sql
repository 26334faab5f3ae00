{{ keep_by('series_key', 'int_series_sources') }}

with

cells as (
    select * from {{ due('int_calibration_cells') }}
    where not is_weighted
),

by_label_source as (
    select
        series_key,
        label_source,
        is_model_label,
        bin is not null as is_answered,
        sum(checks) as checks,
        sum(positives) as positives,
        sum(sum_log_loss) as log_loss,
        sum(correct) as correct
    from cells
    group by all
),

labels as (
    select
        series_key,
        {{ total('checks') }} as checks
    from by_label_source
    group by series_key
),

scores as (
    select
        series_key,
        {{ sorted_list('label_source', '+') }} as label_source,
        {{ total('checks') }} as n,
        {{ total('positives') }} as positives,
        {{ total('case when is_model_label then checks else 0 end') }} as model_labelled,
        sum(log_loss) / sum(checks) as log_loss,
        sum(correct) / sum(checks) as accuracy_at_0_5
    from by_label_source
    where is_answered
    group by series_key
),

gaps as (
    select
        series_key,
        max(abs(observed - mean_p)) as mce
    from {{ due('int_calibration_bins') }}
    where not is_weighted
    group by series_key
),

intervals as (
    select * from {{ due('int_calibration_intervals') }}
)

select
    series.scope,
    series.subject,
    series.version,
    series.judge,
    series.rule_group,
    series.rule_text,
    series.observed_at,
    series.is_current,
    series.is_simulated,
    scores.label_source,
    series.checks,
    series.unanswered_checks as unanswered,
    series.checks - coalesce(labels.checks, 0) as unlabelled,
    coalesce(scores.n, 0) as n,
    coalesce(scores.positives, 0) as positives,
    coalesce(scores.n - scores.positives, 0) as negatives,
    coalesce(eces.units, 0) as units,
    eces.estimate as ece,
    {{ interval_of('ece', 'eces') }},
    gaps.mce,
    briers.estimate as brier,
    {{ interval_of('brier', 'briers') }},
    1 - {{ ratio('briers.estimate * scores.n * scores.n', 'scores.positives * (scores.n - scores.positives)') }}
        as brier_skill,
    scores.log_loss,
    scores.accuracy_at_0_5,
    {% for suffix, column in [('', 'estimate'), ('_ci_low', 'ci_low'), ('_ci_high', 'ci_high')] %}
        case
            when weighted.series_key is not null then weighted.{{ column }}
            when scores.model_labelled < scores.n then eces.{{ column }}
        end as weighted_ece{{ suffix }},
    {% endfor %}
    -- Tolerate the same small share of missing labels as of missing answers.
    weighted.series_key is not null
    and {{ ratio('series.checks - series.unanswered_checks - scores.n', 'series.checks') }}
    > {{ setting('max_unanswered') }} as is_partly_labelled,
    coalesce(scores.model_labelled, 0) as model_labelled,
    series.series_key
from {{ due('int_series') }} as series
{% for part in ['labels', 'scores', 'gaps'] %}
    left join {{ part }} on series.series_key = {{ part }}.series_key
{% endfor %}
{% for name, metric, is_weighted in [('eces', 'ece', false), ('briers', 'brier', false), ('weighted', 'ece', true)] %}
    left join intervals as {{ name }}
        on series.series_key = {{ name }}.series_key
            and {{ name }}.metric = '{{ metric }}'
            and {{ name }}.is_weighted = {{ is_weighted | lower }}
{% endfor %}
where series.scale is distinct from 'score'
