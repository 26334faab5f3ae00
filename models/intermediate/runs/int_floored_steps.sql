with

steps as (
    select * from {{ ref('stg_steps') }}
    where floor_applied
),

candidates as (
    select * from {{ ref('stg_candidates') }}
),

floored as (
    select distinct
        episode_key,
        step
    from candidates
    where is_floored
)

select
    steps.episode_key,
    steps.step,
    bool_and(coalesce(candidates.is_floored, false)) as is_floor_all
from floored
inner join steps on floored.episode_key = steps.episode_key and floored.step = steps.step
inner join candidates on floored.episode_key = candidates.episode_key and floored.step = candidates.step
group by all
