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
    cast(predictions.ts as date) as day,
    predictions.model,
    true as is_proposal,
    coalesce(predictions.p < {{ number_setting('default_t_allow') }}, false) as is_let_through,
    {{ number_setting('default_t_allow') }} as t_allow,
    coalesce(shared.scorer, predictions.model) as scorer,
    case when shared.line is null then predictions.p else shared.shared_p end as shared_p,
    predictions.p,
    predictions.risk,
    {{ trusted_label('predictions') }} as label,
    replaced.series_key is not null as is_of_replaced_model
from {{ ref('int_predictions') }} as predictions
inner join {{ ref('int_item_sources') }} as sources
    on {{ same('predictions', 'sources', 'folder_key, judge') }}
        and predictions.rule_group is not distinct from sources.source_group
left join {{ ref('int_shared_scores') }} as shared on {{ same('predictions', 'shared', 'folder_key, line') }}
left join {{ ref('int_replaced_models') }} as replaced
    on {{ is_by_replaced_model('replaced', 'sources.series_key', 'predictions.model', 'cast(predictions.ts as date)') }}

union all

select
    clusters.series_key,
    clusters.folder_key,
    null as line,
    actions.episode_key,
    actions.step,
    actions.rank,
    null as item_group,
    clusters.cluster,
    actions.day,
    actions.model,
    actions.is_proposal,
    actions.has_run as is_let_through,
    actions.t_allow,
    actions.model as scorer,
    actions.p as shared_p,
    actions.p,
    actions.p as risk,
    actions.label,
    replaced.series_key is not null as is_of_replaced_model
from {{ ref('int_actions') }} as actions
inner join {{ ref('int_episode_clusters') }} as clusters on actions.episode_key = clusters.episode_key
left join {{ ref('int_replaced_models') }} as replaced
    on {{ is_by_replaced_model('replaced', 'clusters.series_key', 'actions.model', 'actions.day') }}
where clusters.rule_key is null
