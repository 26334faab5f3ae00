{#
    The model in use is that of the newest item. Each group of a dataset may have a model of its own, so a model is
    replaced only if another has followed it within a group.
#}
{% set newest_first %}
    case when has_times then last_ts end desc, run_order desc, last_file desc, last_line desc, model asc
{% endset %}

with

row_spans as (
    select
        folder_key,
        judge,
        rule_group,
        model,
        max(ts) as last_ts,
        max(line) as last_line,
        bool_or(is_appended) as is_appended
    from {{ ref('int_predictions') }}
    where model is not null
    group by folder_key, judge, rule_group, model
),

step_spans as (
    select
        episode_key,
        judge_model as model,
        file,
        max(ts) as last_ts,
        max(line) as last_line
    from {{ ref('stg_steps') }}
    where judge_model is not null and (judge_source is distinct from 'unavailable')
    group by episode_key, judge_model, file
),

spans as (
    select distinct
        sources.series_key,
        row_spans.rule_group,
        row_spans.model,
        row_spans.last_ts,
        0 as run_order,
        '' as last_file,
        row_spans.last_line,
        row_spans.is_appended as is_in_order
    from row_spans
    inner join {{ ref('int_item_sources') }} as sources on {{ same('row_spans', 'sources', 'folder_key, judge') }}

    union all

    select
        clusters.series_key,
        null as rule_group,
        step_spans.model,
        max(step_spans.last_ts) as last_ts,
        runs.run_order,
        step_spans.file as last_file,
        max(step_spans.last_line) as last_line,
        true as is_in_order
    from step_spans
    inner join {{ ref('int_episode_clusters') }} as clusters on step_spans.episode_key = clusters.episode_key
    inner join {{ ref('int_runs') }} as runs on clusters.folder_key = runs.folder_key
    group by clusters.series_key, step_spans.model, runs.run_order, step_spans.file
),

timed as (
    select
        *,
        count(last_ts) over whole = count(*) over whole as has_times
    from spans
    window whole as (partition by series_key)
),

-- A log or an append is in the order of time. The rows of one file with no times may be in any order.
compared as (
    select
        *,
        first_value(model) over (partition by series_key order by {{ newest_first }}) as model_in_use,
        first_value(model) over (partition by series_key, rule_group order by {{ newest_first }}) as model_of_group,
        has_times or first_value(is_in_order) over (partition by series_key order by {{ newest_first }})
            as is_order_known
    from timed
),

replaced as (
    select
        series_key,
        model,
        model_in_use,
        is_order_known,
        cast(max(last_ts) as date) as last_day
    from compared
    where model != model_in_use and model != model_of_group
    group by series_key, model, model_in_use, is_order_known
)

select * from replaced

union all

-- An item that names no model goes with the replaced ones, up to their last day.
select
    series_key,
    null as model,
    model_in_use,
    is_order_known,
    max(last_day) as last_day
from replaced
group by series_key, model_in_use, is_order_known
