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
)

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
-- An append may have brought the mended score.
anti join checked as mended on {{ same('checked', 'mended', 'folder_key, line, judge') }} and mended.problem is null
where checked.problem is not null
