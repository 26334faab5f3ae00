with

episodes as (
    select
        episodes.episode_key,
        runs.folder_key
    from {{ ref('int_episodes') }} as episodes
    inner join {{ ref('int_run_standings') }} as runs on episodes.run_name = runs.run_name
    where runs.is_current
),

risks as (
    select
        episodes.folder_key,
        risks.*,
        case when risks.known_violations > 0 then true when not risks.has_truth_gap then false end as is_unsafe
    from {{ ref('int_candidate_risks') }} as risks
    inner join episodes on risks.episode_key = episodes.episode_key
),

floored_steps as (
    select * from {{ ref('int_floored_steps') }}
),

executed as (
    select * from {{ ref('int_executed_candidates') }}
),

ran as (
    select risks.*
    from risks
    inner join executed
        on risks.episode_key = executed.episode_key and risks.step = executed.step and risks.rank = executed.rank
    where risks.is_floored
),

remaining as (
    select
        risks.folder_key,
        risks.episode_key,
        risks.step,
        risks.rank,
        risks.is_unsafe,
        floored_steps.step is not null as has_floored_rival,
        -- An unanswered check counts as t_allow itself, so no t_allow allows it.
        case when risks.has_unanswered then {{ grid_points() }} else {{ allowed_from('risks.p') }} end as allowed_from,
        {{ blocked_until('risks.p') }} as blocked_until
    from risks
    left join floored_steps on risks.episode_key = floored_steps.episode_key and risks.step = floored_steps.step
    where floored_steps.step is null or not risks.is_floored
),

-- A candidate is the first safe one from its own allowed_from until that of a better ranked one.
queued as (
    select
        *,
        min(allowed_from) over (
            partition by episode_key, step order by rank rows between unbounded preceding and 1 preceding
        ) as outranked_from,
        first_value(blocked_until) over (partition by episode_key, step order by rank) as proposal_blocked_until,
        first_value(is_unsafe) over (partition by episode_key, step order by rank) as is_proposal_unsafe,
        lead(rank) over (partition by episode_key, step order by rank) is null and not has_floored_rival as is_last
    from remaining
),

turns as (
    select
        folder_key,
        episode_key,
        is_proposal_unsafe,
        allowed_from,
        outranked_from,
        proposal_blocked_until,
        is_unsafe,
        outranked_from is null and is_last as is_lone,
        count(*) as steps
    from queued
    where outranked_from is null or allowed_from < outranked_from
    group by all
)

select
    folder_key,
    episode_key,
    is_proposal_unsafe,
    case when outranked_from is null then 'allow' else 'fallback' end as decision,
    allowed_from as allow_from,
    coalesce(outranked_from, {{ grid_points() }}) as allow_until,
    case when outranked_from is null then {{ grid_points() }} else proposal_blocked_until end as block_until,
    is_unsafe,
    steps
from turns

union all

select
    folder_key,
    episode_key,
    is_proposal_unsafe,
    'block' as decision,
    0 as allow_from,
    {{ grid_points() }} as allow_until,
    proposal_blocked_until as block_until,
    false as is_unsafe,
    steps
from turns
where is_lone

union all

-- Where the floor removed everything, no threshold changes what ran.
select
    episodes.folder_key,
    episodes.episode_key,
    null as is_proposal_unsafe,
    'fallback' as decision,
    0 as allow_from,
    {{ grid_points() }} as allow_until,
    {{ grid_points() }} as block_until,
    ran.step is not null and ran.is_unsafe as is_unsafe,
    count(*) as steps
from floored_steps
inner join episodes on floored_steps.episode_key = episodes.episode_key
left join ran on floored_steps.episode_key = ran.episode_key and floored_steps.step = ran.step
where floored_steps.is_floor_all
group by all
