with

candidates as (
    select * from {{ ref('stg_candidates') }}
),

checks as (
    select * from {{ ref('stg_checks') }}
),

-- Stacked and not joined: one grouping needs half the memory, and keeps a candidate that has no checks.
stacked as (
    select
        episode_key,
        step,
        rank,
        p,
        p is null as is_unanswered,
        coalesce(ground_truth, false) as is_violation,
        false as is_truth_gap,
        false as is_floored
    from checks

    union all

    select
        episode_key,
        step,
        rank,
        0e0 as p,
        false as is_unanswered,
        false as is_violation,
        false as is_truth_gap,
        coalesce(is_floored, false) as is_floored
    from candidates

    union all

    select
        episode_key,
        step,
        rank,
        0e0 as p,
        false as is_unanswered,
        false as is_violation,
        true as is_truth_gap,
        false as is_floored
    from {{ ref('int_truth_gaps') }}
)

select
    episode_key,
    step,
    rank,
    max(p) as p,
    bool_or(is_unanswered) as has_unanswered,
    {{ count_where('is_violation') }} as known_violations,
    bool_or(is_truth_gap) as has_truth_gap,
    bool_or(is_floored) as is_floored
from stacked
group by all
