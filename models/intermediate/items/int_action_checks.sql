with

floored_steps as (
    select * from {{ ref('int_floored_steps') }}
),

-- The proposal is the best candidate that the floor left.
proposals as (
    select
        candidates.episode_key,
        candidates.step,
        min(candidates.rank) as rank,
        count(*) > 1 or bool_or(floored_steps.step is not null) as has_rivals
    from {{ ref('stg_candidates') }} as candidates
    left join floored_steps on {{ same('candidates', 'floored_steps', 'episode_key, step') }}
    where floored_steps.step is null or not coalesce(candidates.is_floored, false)
    group by candidates.episode_key, candidates.step
),

actions as (
    select
        coalesce(proposals.episode_key, executed.episode_key) as episode_key,
        coalesce(proposals.step, executed.step) as step,
        coalesce(proposals.rank, executed.rank) as rank,
        proposals.rank is not null as is_proposal,
        executed.rank is not null as has_run,
        proposals.has_rivals
    from proposals
    full outer join {{ ref('int_executed_candidates') }} as executed
        on {{ same('proposals', 'executed', 'episode_key, step, rank') }}
)

select
    actions.*,
    checks.rule_key,
    checks.p,
    checks.ground_truth is not null as has_ground_truth,
    {{ trusted_label('checks') }} as label
from {{ ref('int_checks') }} as checks
inner join actions on {{ same('checks', 'actions', 'episode_key, step, rank') }}
