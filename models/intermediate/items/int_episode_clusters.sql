with

sources as (
    select * from {{ ref('int_item_sources') }}
    where scope != 'dataset'
),

episodes as (
    select * from {{ ref('int_episodes') }}
)

select
    sources.series_key,
    sources.rule_key,
    episodes.folder_key,
    episodes.episode_key,
    {{ episode_cluster('sources.scope', 'episodes') }} as cluster
from episodes
inner join sources on episodes.folder_key = sources.folder_key
