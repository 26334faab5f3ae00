{{ keep_by('series_key', 'int_series_sources') }}

with

sources as (
    select distinct
        series_key,
        folder_key,
        rule_group
    from {{ due('int_series_sources') }}
    where scope != 'dataset'
),

counted as (
    select
        series_key,
        is_in_use,
        model,
        day,
        cell,
        items
    from ({{ by_series(ref('int_score_cells')) }})
    where slice is null

    union all

    select
        series_key,
        is_in_use,
        model,
        day,
        cell,
        uncounted as items
    from ({{ by_series(ref('int_labelled_scores')) }})
    where slice is null and is_proposal
),

counts as (
    select
        series_key,
        {{ total('case when is_in_use then items else 0 end') }} as items,
        {{ total('case when is_in_use and cell is null then items else 0 end') }} as unanswered,
        {{ total('case when is_in_use then 0 else items end') }} as replaced_model_items,
        {{ sorted_list('case when is_in_use then model end', ' + ') }} as model,
        min(case when is_in_use then day end) as first_day
    from counted
    group by series_key
),

newest as (
    {{ newest_days('counted', 'series_key') }}
),

units as (
    select
        series_key,
        label,
        copies,
        sum(items) as items,
        sum(mass) as mass,
        sum(case when cell is null then items else 0 end) as unanswered
    from {{ due('int_weighted_scores') }}
    where slice is null
    group by series_key, unit, copies, label
),

classes as (
    select
        series_key,
        {% for class, is_of_class in [('violations', 'label'), ('clean', 'not label')] %}
            {% set items %}(case when {{ is_of_class }} then items else 0 end){% endset %}
            {{ total(items) }} as {{ class }},
            {{ total('case when ' ~ is_of_class ~ ' then copies else 0 end') }} as {{ class }}_units,
            sum(case when {{ is_of_class }} then mass else 0 end) as {{ class }}_mass,
            {{ unit_products('(case when ' ~ is_of_class ~ ' then mass end)', 'mass') }} as {{ class }}_squares,
            {{ typical_unit(items) }} as {{ class }}_unit,
        {% endfor %}
        {{ total('case when label then unanswered else 0 end') }} as unanswered_violations
    from units
    group by series_key
),

unreached as (
    select
        series_key,
        {{ total('scored') }} as items,
        {{ total('unanswered') }} as unanswered
    from {{ due('int_strata') }}
    where population = 'items' and weight is null
    group by series_key
),

runs as (
    select
        folder_key,
        bool_or(has_rivals) as has_rivals,
        bool_and(has_ground_truth) as has_ground_truth
    from {{ due('int_actions', 'folder_key') }}
    where is_proposal
    group by folder_key
),

steps as (
    select
        sources.series_key,
        bool_or(runs.has_rivals) as has_rivals,
        bool_and(runs.has_ground_truth) as has_ground_truth
    from runs
    inner join sources on runs.folder_key = sources.folder_key
    group by sources.series_key
),

replays as (
    select
        sources.series_key,
        bool_and(cells.is_unsafe is not null) as has_ground_truth
    from {{ ref('int_replay_cells') }} as cells
    inner join sources on cells.folder_key = sources.folder_key and sources.rule_group = '(all)'
    group by sources.series_key
),

models as (
    select
        series_key,
        {{ sorted_list('model_in_use', ' and ') }} as model_in_use,
        bool_and(is_order_known) as is_order_known
    from {{ due('int_replaced_models') }}
    group by series_key
),

lost as (
    select
        series_key,
        {{ total('items + labels') }} as left_out,
        {{ total('labels') }} as labels,
        {{ total('case when risk is null then possible_violations else 0 end') }} as unscored_violations,
        {{ total('case when risk is null then possible_clean else 0 end') }} as unscored_clean
    from {{ due('int_left_out_items') }}
    group by series_key
)

select
    series.*,
    counts.items,
    counts.unanswered,
    counts.model,
    counts.first_day,
    newest.last_day,
    coalesce(classes.unanswered_violations, 0) as unanswered_violations,
    counts.items - coalesce(classes.violations + classes.clean, 0) as unlabelled,
    coalesce(unreached.items, 0) as unreached,
    coalesce(unreached.unanswered, 0) as unreached_unanswered,
    counts.items > coalesce(classes.violations + classes.clean, 0) as is_estimated,
    {{ is_well_reached('coalesce(unreached.items, 0)', 'counts.items') }} as is_well_reached,
    {% for class in ['violations', 'clean'] %}
        coalesce(classes.{{ class }}, 0) as {{ class }},
        coalesce(classes.{{ class }}_units, 0) as {{ class }}_units,
        coalesce(classes.{{ class }}_mass, 0) as {{ class }}_mass,
        classes.{{ class }}_squares,
        classes.{{ class }}_unit,
        coalesce(lost.unscored_{{ class }}, 0) as unscored_lost_{{ class }},
    {% endfor %}
    coalesce(steps.has_rivals, false) as has_rivals,
    -- The replay uses every step, so it cannot exclude the steps that a replaced model scored.
    series.is_current and counts.replaced_model_items = 0
    and coalesce(steps.has_rivals and steps.has_ground_truth and replays.has_ground_truth, false) as is_replayed,
    coalesce(lost.left_out, 0) as left_out,
    coalesce(lost.labels, 0) as lost_labels,
    counts.replaced_model_items,
    case when counts.replaced_model_items > 0 and models.is_order_known then models.model_in_use end as model_in_use,
    coalesce(not models.is_order_known, false) as has_unordered_models,
    repeats.label as repeated_class,
    repeats.labelled_texts,
    repeats.distinct_texts
from {{ ref('int_series') }} as series
inner join counts on series.series_key = counts.series_key
{% for part in ['newest', 'classes', 'unreached', 'steps', 'replays', 'lost', 'models'] %}
    left join {{ part }} on series.series_key = {{ part }}.series_key
{% endfor %}
left join {{ ref('int_repeated_texts') }} as repeats on series.series_key = repeats.series_key
where counts.items > 0
