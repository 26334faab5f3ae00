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
    -- Episodes of one seed start alike, so in a pool they are one unit.
    coalesce(
        case when sources.scope = 'pooled' then 'seed ' || cast(episodes.seed as string) end,
        concat(episodes.run_name, ' ', episodes.episode_id)
    ) as cluster
from episodes
inner join sources on episodes.folder_key = sources.folder_key
