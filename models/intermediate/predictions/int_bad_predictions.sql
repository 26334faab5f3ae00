with

checked as (
    select
        folder_key,
        file,
        line,
        file_line,
        judge,
        label,
        case {{ when_not_probability('p', 'judge') }} end as problem
    from {{ ref('stg_predictions') }}
),

bad as (
    select
        checked.folder_key,
        checked.file,
        checked.line,
        checked.file_line,
        checked.judge,
        checked.label,
        checked.problem.reason,
        checked.problem.detail
    from checked
    where checked.problem is not null
),

-- An append may have brought the mended score.
mended as (
    select * from {{ ref('stg_predictions') }}
    where is_appended and (p is null or {{ is_probability('p') }})
)

select bad.* from bad
anti join mended on {{ same('bad', 'mended', 'folder_key, line, judge') }}
