{{ keep_by('series_key', 'int_series_sources') }}

{% set sums = ['checks', 'positives', 'sum_p', 'sum_squared_error', 'sum_log_loss', 'correct'] %}

with

sources as (
    select sources.* from {{ due('int_series_sources') }} as sources
    semi join {{ ref('int_series') }} as series on sources.series_key = series.series_key and series.scale != 'score'
),

labelled as (
    select
        sources.series_key,
        scores.unit,
        scores.copies,
        concat(scores.part, {{ period('scores.day', 'periods') }}) as part,
        scores.level,
        scores.bin,
        scores.label_source,
        scores.model_label is not null as is_model_label,
        scores.items as checks,
        case when coalesce(scores.label, scores.model_label) then scores.items else 0 end as positives,
        scores.sum_p,
        scores.sum_squared_error,
        scores.sum_log_loss,
        scores.correct
    from {{ ref('int_labelled_scores') }} as scores
    inner join sources on {{ same('scores', 'sources', 'folder_key, source_key') }}
    left join {{ ref('int_label_periods') }} as periods on scores.folder_key = periods.folder_key
    where sources.scope = 'dataset' and scores.slice is null

    union all

    select
        sources.series_key,
        case when sources.scope = 'pooled' then sums.pooled_unit else sums.unit end as unit,
        1 as copies,
        {{ check_part('sources', 'sums') }} as part,
        sums.level,
        sums.bin,
        sums.label_source,
        sums.is_model_label,
        sums.checks,
        sums.positives,
        sums.sum_p,
        sums.sum_squared_error,
        sums.sum_log_loss,
        sums.correct
    from {{ ref('int_check_sums') }} as sums
    inner join sources on {{ same('sums', 'sources', 'folder_key, source_key') }}
    where sums.label_source is not null
),

strata as (
    select * from {{ due('int_strata') }}
    where population = 'checks' and not is_all_labelled
),

-- Scale the weights so that they add up to the effective sample size (Kish).
weighted as (
    select
        labelled.*,
        strata.weight * sum(labelled.checks * strata.weight) over whole
        / sum(labelled.checks * strata.weight * strata.weight) over whole as weight
    from labelled
    inner join strata on {{ same('labelled', 'strata', 'series_key, part, level') }}
    where labelled.bin is not null and not labelled.is_model_label
    window whole as (partition by labelled.series_key)
)

{% for rows, weight in [('labelled', '1e0'), ('weighted', 'weight')] %}
    select
        series_key,
        unit,
        copies,
        bin,
        label_source,
        is_model_label,
        {% for sum in sums %}
            sum({{ weight }} * {{ sum }}) as {{ sum }},
        {% endfor %}
        {{ (rows == 'weighted') | lower }} as is_weighted
    from {{ rows }}
    group by series_key, unit, copies, bin, label_source, is_model_label
    {{ 'union all' if not loop.last }}
{% endfor %}
