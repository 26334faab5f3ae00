with

lost as (
    select
        problems.*,
        files.subject,
        files.recorded_at
    from {{ ref('stg_problems') }} as problems
    inner join {{ ref('datasets') }} as files on problems.folder_key = files.folder_key
    where files.kind = 'labels' and not files.is_retired
),

labels as (
    select * from {{ ref('int_labels') }}
),

-- A later label fixes an unreadable line if it has the same id. If the line's id is unknown, the label must be on the
-- same line of a file with the same name.
with_unmended_ids as (
    select lost.* from lost
    anti join labels on lost.item_id = labels.item_id and lost.recorded_at < labels.recorded_at
)

select
    lost.folder_key,
    lost.file,
    lost.line,
    lost.reason,
    lost.detail
from with_unmended_ids as lost
anti join labels
    on {{ same('lost', 'labels', 'subject, line') }} and lost.recorded_at < labels.recorded_at and lost.item_id is null
