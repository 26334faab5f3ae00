with

episodes as (
    select * from {{ ref('int_step_totals') }}
),

runs as (
    select * from {{ ref('int_runs') }}
),

problems as (
    select * from {{ ref('int_run_problems') }}
)

select
    runs.run_name,
    episodes.*
from episodes
inner join runs on episodes.folder_key = runs.folder_key
anti join problems on episodes.episode_key = problems.episode_key
