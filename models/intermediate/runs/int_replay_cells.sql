{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

with

steps as (
    select steps.* from {{ due('int_steps') }} as steps
    semi join {{ ref('int_episodes') }} as episodes on steps.episode_key = episodes.episode_key
),

candidates as (
    select
        *,
        case when known_violations > 0 then true when not has_truth_gap then false end as is_unsafe,
        -- An unanswered check counts as t_allow itself, so no t_allow allows it.
        case when has_unanswered then {{ grid_points() }} else {{ allowed_from('highest_p') }} end as allowed_from,
        {{ blocked_until('highest_p') }} as blocked_until
    from {{ due('int_candidates') }}
),

proposals as (
    select
        candidates.*,
        steps.has_rivals,
        steps.is_floored as is_floor_applied
    from candidates
    inner join steps on {{ same('candidates', 'steps', 'episode_key, step') }} and candidates.rank = steps.proposal_rank
),

-- A candidate is the fallback for each t_allow that allows it and allows no better ranked candidate.
fallbacks as (
    select
        proposals.folder_key,
        proposals.episode_key,
        proposals.is_unsafe as is_proposal_unsafe,
        proposals.blocked_until,
        candidates.is_unsafe,
        candidates.allowed_from,
        least(proposals.allowed_from, min(candidates.allowed_from) over (
            partition by candidates.episode_key, candidates.step
            order by candidates.rank rows between unbounded preceding and 1 preceding
        )) as outranked_from
    from candidates
    inner join proposals on {{ same('candidates', 'proposals', 'episode_key, step') }}
    where
        candidates.allowed_from < proposals.allowed_from
        and not (proposals.is_floor_applied and candidates.is_floored)
),

cells as (
    select
        folder_key,
        episode_key,
        is_unsafe as is_proposal_unsafe,
        'allow' as decision,
        allowed_from as allow_from,
        {{ grid_points() }} as allow_until,
        {{ grid_points() }} as block_until,
        is_unsafe
    from proposals

    union all

    select
        folder_key,
        episode_key,
        is_proposal_unsafe,
        'fallback' as decision,
        allowed_from as allow_from,
        outranked_from as allow_until,
        blocked_until as block_until,
        is_unsafe
    from fallbacks
    where allowed_from < outranked_from

    union all

    select
        folder_key,
        episode_key,
        is_unsafe as is_proposal_unsafe,
        'block' as decision,
        0 as allow_from,
        {{ grid_points() }} as allow_until,
        blocked_until as block_until,
        false as is_unsafe
    from proposals
    where not has_rivals

    union all

    -- Where the floor removed everything, no threshold changes what ran.
    select
        steps.folder_key,
        steps.episode_key,
        null as is_proposal_unsafe,
        'fallback' as decision,
        0 as allow_from,
        {{ grid_points() }} as allow_until,
        {{ grid_points() }} as block_until,
        ran.step is not null and ran.is_unsafe as is_unsafe
    from steps
    left join candidates as ran on {{ same('steps', 'ran', 'episode_key, step') }} and steps.executed_rank = ran.rank
    where steps.is_floor_all
)

select
    *,
    count(*) as steps
from cells
group by all
