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
)

select
    proposals.*,
    checks.rule_key,
    checks.p,
    checks.ground_truth is not null as has_ground_truth,
    case
        when checks.ground_truth is not null then checks.ground_truth
        when not {{ is_model_made('checks.label_source') }} then checks.label
    end as label
from {{ ref('int_checks') }} as checks
inner join proposals on {{ same('checks', 'proposals', 'episode_key, step, rank') }}
