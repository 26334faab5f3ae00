{{ config(materialized='view') }}

select
    sources.series_key,
    predictions.folder_key,
    predictions.line,
    cast(null as bigint) as episode_key,
    cast(null as int) as step,
    cast(null as int) as rank,
    predictions.rule_group as item_group,
    predictions.cluster,
    predictions.p,
    predictions.risk,
    predictions.label
from {{ ref('int_predictions') }} as predictions
inner join {{ ref('int_item_sources') }} as sources
    on {{ same('predictions', 'sources', 'folder_key, judge') }}
        and predictions.rule_group is not distinct from sources.source_group

union all

select
    clusters.series_key,
    clusters.folder_key,
    null as line,
    steps.episode_key,
    steps.step,
    steps.rank,
    null as item_group,
    clusters.cluster,
    steps.p,
    steps.p as risk,
    steps.label
from {{ ref('int_step_items') }} as steps
inner join {{ ref('int_episode_clusters') }} as clusters on steps.episode_key = clusters.episode_key
where clusters.rule_key is null
