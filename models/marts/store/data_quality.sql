with

problems as (
    select * from {{ ref('int_problems') }}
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
    folders.name as source_name,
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
order by folders.kind, source_name, version, problem_number
