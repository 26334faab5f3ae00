with

series as (
    select
        series.series_key,
        series.scope,
        series.scope_name,
        series.version,
        series.judge,
        series.rule_group,
        series.observed_at,
        series.is_current,
        series.is_simulated,
        coalesce(datasets.scale, 'probability') as scale,
        coalesce(datasets.is_high_safe, false) as is_high_safe,
        datasets.doubtful_labels is not null as has_doubtful_labels
    from {{ ref('int_series') }} as series
    left join {{ ref('int_prediction_versions') }} as datasets on series.folder_key = datasets.folder_key
    group by all
),

-- Items that have no cluster are units of one, as many `copies` as there are of them.
units as (
    select
        series_key,
        label,
        sum(items) as items,
        sum(mass) as mass,
        sum(case when risk is null then items else 0 end) as unanswered,
        sum(case when risk is null and label then items else 0 end) as unanswered_violations,
        sum(case when risk is not null and weight is null then items else 0 end) as unreached,
        case when cluster is null then sum(items) else 1 end as copies,
        case when cluster is null then 1e0 else sum(items) end as size
    from {{ ref('int_item_cells') }}
    group by series_key, cluster, label, case when cluster is null then weight end
),

totals as (
    select
        series_key,
        {% for class, is_of_class in [('violations', 'label'), ('clean', 'not label')] %}
            {{ total('case when ' ~ is_of_class ~ ' then items else 0 end') }} as {{ class }},
            {{ total('case when ' ~ is_of_class ~ ' then copies else 0 end') }} as {{ class }}_units,
            sum(case when {{ is_of_class }} then mass else 0 end) as {{ class }}_mass,
            sum(mass * (mass / copies)) filter (where {{ is_of_class }}) as {{ class }}_squares,
            {{ typical_unit('case when ' ~ is_of_class ~ ' then size end') }} as {{ class }}_unit,
        {% endfor %}
        {{ total('items') }} as items,
        {{ total('unanswered') }} as unanswered,
        {{ total('unanswered_violations') }} as unanswered_violations,
        {{ total('unreached') }} as unreached,
        {{ total('case when label is null then items else 0 end') }} as unlabelled
    from units
    group by series_key
),

episodes as (
    select
        episode_key,
        bool_or(has_rivals) as has_rivals,
        bool_and(has_ground_truth) as has_ground_truth
    from {{ ref('int_actions') }}
    where is_proposal
    group by episode_key
),

steps as (
    select
        clusters.series_key,
        bool_or(episodes.has_rivals) as has_rivals,
        bool_and(episodes.has_ground_truth) as has_ground_truth
    from episodes
    inner join {{ ref('int_episode_clusters') }} as clusters on episodes.episode_key = clusters.episode_key
    group by clusters.series_key
),

replays as (
    select
        sources.series_key,
        bool_and(cells.is_unsafe is not null) as has_ground_truth
    from {{ ref('int_replay_cells') }} as cells
    inner join {{ ref('int_item_sources') }} as sources on cells.folder_key = sources.folder_key
    where sources.is_all_rules
    group by sources.series_key
),

lost as (
    select
        series_key,
        {{ total('items + labels') }} as left_out,
        {{ total('labels') }} as labels,
        {{ total('case when risk is null then possible_violations else 0 end') }} as unscored_violations,
        {{ total('case when risk is null then possible_clean else 0 end') }} as unscored_clean
    from {{ ref('int_left_out_items') }}
    group by series_key
),

replaced as (
    select
        series_key,
        {{ total('items') }} as items
    from {{ ref('int_item_counts') }}
    where is_of_replaced_model and is_proposal
    group by series_key
),

-- A baseline draws violations and clean checks evenly, so it says nothing of the load on people.
baselines as (
    select distinct
        dataset,
        version
    from {{ ref('int_predictions') }}
    where role is not null
)

select
    series.*,
    totals.items,
    totals.unanswered,
    totals.unanswered_violations,
    totals.unlabelled,
    totals.unreached,
    totals.unlabelled > 0 as is_estimated,
    {{ is_well_reached('totals.unreached', 'totals.items') }} as is_well_reached,
    {% for class in ['violations', 'clean'] %}
        totals.{{ class }},
        totals.{{ class }}_units,
        totals.{{ class }}_mass,
        totals.{{ class }}_squares,
        totals.{{ class }}_unit,
        coalesce(lost.unscored_{{ class }}, 0) as unscored_lost_{{ class }},
    {% endfor %}
    coalesce(steps.has_rivals, false) as has_rivals,
    -- The replay takes every step, so it cannot leave out those of a replaced model.
    coalesce(steps.has_rivals and steps.has_ground_truth and replays.has_ground_truth and replaced.items is null, false)
        as is_replayed,
    coalesce(lost.left_out, 0) as left_out,
    coalesce(lost.labels, 0) as lost_labels,
    coalesce(replaced.items, 0) as replaced_model_items,
    case when replaced.items > 0 and models.is_order_known then models.model_in_use end as model_in_use,
    coalesce(not models.is_order_known, false) as has_unordered_models,
    repeats.label as repeated_class,
    repeats.labelled_texts,
    repeats.distinct_texts,
    -- The best of several judges is also the luckiest, so they share the 5% risk that a bound fails.
    0.05e0 / count(*) over (partition by series.scope, series.scope_name, series.version, series.rule_group)
        as bound_risk,
    baselines.dataset is not null as is_baseline
from series
inner join totals on series.series_key = totals.series_key
left join steps on series.series_key = steps.series_key
left join replays on series.series_key = replays.series_key
left join lost on series.series_key = lost.series_key
left join replaced on series.series_key = replaced.series_key
left join {{ ref('int_replaced_models') }} as models on series.series_key = models.series_key and models.model is null
left join {{ ref('int_repeated_texts') }} as repeats on series.series_key = repeats.series_key
left join baselines
    on series.scope = 'dataset' and series.scope_name = baselines.dataset and series.version = baselines.version
