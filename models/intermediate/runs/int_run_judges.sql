with

answering as (
    select distinct
        folder_key,
        judge_model
    from {{ ref('stg_steps') }}
    where judge_model is not null and (judge_source is distinct from 'unavailable')
),

mixed as (
    select * from answering
    qualify count(*) over (partition by folder_key) > 1
)

select
    runs.folder_key,
    coalesce(mixed.judge_model, runs.model) as judge
from {{ ref('int_runs') }} as runs
left join mixed on runs.folder_key = mixed.folder_key
