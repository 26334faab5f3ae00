{#
    The labelled items, with everything that the statistics need. Items that are identical for every statistic share a
    row, so five million labels take only thousands of rows. `items` counts the items in a row. If they are independent,
    each is its own unit, and `copies` equals `items`. If they are in one cluster, they are one unit, and `copies` is 1.
#}
{{ keep_by('batch_key', 'int_batch_labels') }}

{% set place %}
    batch_key, folder_key, source_key, slice, value, model, day, is_proposal, is_let_through, decision, part, level,
    label, model_label, label_source
{% endset %}
{# Items are ranked by their exact score if there are few labels, and by their grid cell if there are many. #}
{% set ranked_at = 'case when has_few_labels then risk else cell end' %}

with

table_rows as (
    select
        {{ place }},
        cell,
        {{ ranked_at }} as ranked_at,
        unit as cluster_unit,
        -- Recalibration is fitted on one half and scored on the other. Independent rows are split by multiples of the
        -- golden ratio, so that the halves do not follow any pattern in the file's order.
        case when unit is null then cast(floor(line * 1.2360679775e0) % 2 as int) end as half,
        {{ calibration_bin('p') }} as bin,
        count(*) as items,
        {{ count_where('came_labelled') }} as uncounted,
        min(line) as first_line,
        min(risk) as lowest_risk,
        max(risk) as highest_risk,
        {{ calibration_sums('p', 'coalesce(label, model_label)') }}
    from {{ due('int_sliced_items') }}
    where line is not null and (label is not null or model_label is not null)
    group by all
),

scores as (
    select
        {{ place }},
        -- A unit's parity says which half it is in. Independent rows get negative units, which no cluster has.
        coalesce(cluster_unit, -2 * first_line - 2 - half) as unit,
        cast(null as bigint) as pooled_unit,
        cast(null as int) as step,
        case when cluster_unit is null then items else 1 end as copies,
        items,
        uncounted,
        cell,
        ranked_at,
        lowest_risk,
        highest_risk,
        sum_squared_error,
        bin,
        sum_p,
        sum_log_loss,
        correct
    from table_rows

    union all

    -- Few actions are identical, so each gets its own row. A run's calibration uses its checks, in int_check_sums.
    select
        {{ place }},
        unit,
        pooled_unit,
        step,
        1 as copies,
        1 as items,
        cast(came_labelled as int) as uncounted,
        -- For a fallback that ran, keep only the label and drop the score.
        {% for column, value in {
            'cell': 'cell', 'ranked_at': ranked_at, 'lowest_risk': 'risk', 'highest_risk': 'risk',
            'sum_squared_error': squared_error('p', 'label'),
        }.items() %}
            case when is_proposal then {{ value }} end as {{ column }},
        {% endfor %}
        null as bin,
        null as sum_p,
        null as sum_log_loss,
        null as correct
    from {{ due('int_sliced_items') }}
    where line is null and label is not null
)

select scores.* from scores
semi join {{ ref('int_batch_labels') }} as batches on scores.batch_key = batches.batch_key
