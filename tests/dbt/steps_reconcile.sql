-- Every recorded step is in a run's aggregate or in an episode that data_quality names.
with

recorded as (
    select
        runs.run_name,
        steps.episode_id,
        count(*) as steps
    from {{ ref('stg_steps') }} as steps
    inner join {{ ref('runs') }} as runs on steps.folder_key = runs.folder_key
    where not runs.is_retired
    group by all
),

ledger as (
    select
        recorded.run_name,
        recorded.steps
    from recorded
    anti join {{ ref('data_quality') }} as problems
        on recorded.run_name = problems.subject and recorded.episode_id = problems.episode_id

    union all

    select
        run_name,
        -steps as steps
    from {{ ref('aggregates') }}
)

select run_name from ledger
group by run_name
having sum(steps) != 0
