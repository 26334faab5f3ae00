with

unreadable as (
    select
        folder_key,
        episode_key,
        episode_id,
        seed,
        file,
        line,
        reason,
        detail
    from {{ ref('stg_problems') }}
    where folder_key in (select runs.folder_key from {{ ref('int_runs') }} as runs)
),

episodes as (
    select * from {{ ref('int_step_totals') }}
),

bad_steps as (
    select * from {{ ref('int_bad_steps') }}

    union all

    -- An unreadable line also leaves a gap in the steps. Do not report that as a second problem.
    select sequences.* from {{ ref('int_broken_sequences') }} as sequences
    anti join unreadable on sequences.episode_key = unreadable.episode_key and sequences.reason = 'missing_step'
)

select * from unreadable

union all

select
    episodes.folder_key,
    episodes.episode_key,
    episodes.episode_id,
    episodes.seed,
    bad_steps.file,
    bad_steps.line,
    bad_steps.reason,
    bad_steps.detail
from bad_steps
inner join episodes on bad_steps.episode_key = episodes.episode_key
