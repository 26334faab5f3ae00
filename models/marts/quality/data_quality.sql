with

imports as (
    select * from {{ ref('datasets') }}
    where kind != 'labels'
),

flat_file_problems as (
    -- A row of predictions is there once for each judge.
    select distinct
        folder_key,
        file,
        line,
        reason,
        detail
    from {{ ref('stg_problems') }}
    where folder_key in (select imports.folder_key from imports)

    union all
    select * from {{ ref('int_lost_labels') }}

    union all
    select
        folder_key,
        file,
        file_line as line,
        reason,
        detail
    from {{ ref('int_bad_predictions') }}

    union all
    select * from {{ ref('int_bad_reviews') }}
    union all
    select * from {{ ref('int_bad_cases') }}
),

problems as (
    select
        folder_key,
        file,
        line,
        reason,
        detail,
        episode_id,
        seed
    from {{ ref('int_run_problems') }}

    union all

    select
        *,
        null as episode_id,
        null as seed
    from flat_file_problems
),

folders as (
    select * from {{ ref('int_folders') }}
    where not is_retired
),

datasets as (
    select * from {{ ref('datasets') }}
)

select
    folders.kind,
    folders.name as subject,
    coalesce(datasets.version, 1) as version,
    cast(row_number() over (
        partition by problems.folder_key
        order by problems.file, problems.line, problems.reason, problems.detail, problems.episode_id
    ) as bigint) as problem_number,
    problems.episode_id,
    problems.seed,
    problems.file,
    problems.line,
    problems.reason,
    problems.detail
from problems
inner join folders on problems.folder_key = folders.folder_key
left join datasets on problems.folder_key = datasets.folder_key
order by folders.kind, subject, version, problem_number
