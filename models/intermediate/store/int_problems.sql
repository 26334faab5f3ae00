with

unreadable as (
    select * from {{ ref('stg_problems') }}
),

episodes as (
    select * from {{ ref('int_step_totals') }}
),

bad_steps as (
    select * from {{ ref('int_bad_steps') }}

    union all

    -- An unreadable line leaves a gap, which is not a second problem.
    select sequences.* from {{ ref('int_broken_sequences') }} as sequences
    anti join unreadable on sequences.episode_key = unreadable.episode_key and sequences.reason = 'missing_step'
),

bad_rows as (
    select * from {{ ref('int_bad_rows') }}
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

union all

select
    folder_key,
    null as episode_key,
    null as episode_id,
    null as seed,
    file,
    line,
    reason,
    detail
from bad_rows
