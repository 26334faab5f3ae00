{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

select
    steps.folder_key,
    steps.episode_key,
    steps.step,
    candidates.rank,
    episodes.unit,
    episodes.pooled_unit,
    coalesce(candidates.rank = steps.proposal_rank, false) as is_proposal,
    coalesce(candidates.rank = steps.executed_rank, false) as has_run,
    steps.has_rivals,
    steps.day,
    steps.model,
    steps.t_allow,
    case when not candidates.has_unanswered then candidates.highest_p end as p,
    candidates.label,
    candidates.has_ground_truth
from {{ due('int_candidates') }} as candidates
inner join {{ due('int_steps') }} as steps on {{ same('candidates', 'steps', 'episode_key, step') }}
inner join {{ due('int_episodes') }} as episodes on steps.episode_key = episodes.episode_key
where candidates.has_checks and candidates.rank in (steps.proposal_rank, steps.executed_rank)
