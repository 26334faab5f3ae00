{{ config(materialized='view') }}

with

slices as (
    select
        folder_key,
        line,
        {{ sorted_list("slice || ': ' || value", '; ') }} as slices
    from {{ ref('stg_item_slices') }}
    group by folder_key, line
),

rule_scores as (
    select
        scores.*,
        pairs.series_key,
        pairs.has_queue
    from {{ ref('int_rule_scores') }} as scores
    inner join {{ ref('int_rule_folders') }} as folders
        on scores.folder_key = folders.folder_key and (scores.judge is not distinct from folders.judge)
    inner join {{ ref('recommendations') }} as pairs on folders.series_key = pairs.series_key
),

stopped as (
    {{ stopped_items('rule_scores', ref('int_best_thresholds'), 'series_key') }}
)

select
    {{ series_columns('pairs') }},
    case
        when items.line is null then {{ action_id('episodes.episode_id', 'items.step', 'items.rank') }}
        else {{ row_id('texts.item_id', 'items.line') }}
    end as item_id,
    items.line,
    episodes.run_name,
    episodes.episode_id,
    items.step,
    case
        when items.line is null then {{ episode_cluster("pairs.scope = 'pooled'", 'episodes') }} else items.cluster
    end as cluster,
    sources.source_group as item_group,
    slices.slices,
    coalesce(texts.text, nullif(concat_ws(' ', proposals.action, proposals.facts), '')) as text,
    {{ oriented('items.risk', 'pairs.is_high_safe') }} as score,
    {{ if_probable('items.p', 'items.scale') }} as p,
    items.label,
    case
        when items.decision is not null then items.decision
        when pairs.allow_place is null then null
        when pairs.rules > 0 then coalesce(stopped.decision, 'allow')
        else {{ decision(
            'items.risk', oriented('pairs.t_allow', 'pairs.is_high_safe'), oriented('pairs.t_block', 'pairs.is_high_safe'),
            'pairs.has_queue'
        ) }}
    end as decision,
    items.day,
    items.folder_key,
    items.risk
from {{ ref('int_items') }} as items
inner join {{ ref('int_series_sources') }} as sources
    on {{ same('items', 'sources', 'folder_key, source_key') }} and sources.gives_items
inner join {{ ref('recommendations') }} as pairs on sources.series_key = pairs.series_key and pairs.rule_group = '(all)'
left join stopped on pairs.series_key = stopped.series_key and {{ same_item('items', 'stopped') }}
left join {{ ref('stg_items') }} as texts on {{ same('items', 'texts', 'folder_key, line') }}
left join slices on {{ same('items', 'slices', 'folder_key, line') }}
left join {{ ref('episodes') }} as episodes on items.episode_key = episodes.episode_key
left join {{ ref('stg_candidates') }} as proposals on {{ same('items', 'proposals', 'episode_key, step, rank') }}
where items.is_proposal and not items.is_of_one_rule
