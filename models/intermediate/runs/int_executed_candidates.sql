with

steps as (
    select * from {{ ref('stg_steps') }}
),

candidates as (
    select * from {{ ref('stg_candidates') }}
)

select
    steps.episode_key,
    steps.step,
    min(candidates.rank) as rank,
    max(candidates.rank) > min(candidates.rank) as is_name_shared
from steps
inner join candidates
    on steps.episode_key = candidates.episode_key
        and steps.step = candidates.step
        and steps.executed = candidates.action
group by all
