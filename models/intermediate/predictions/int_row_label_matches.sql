with

addressed as (
    select * from {{ ref('int_addressed_labels') }}
),

items as (
    select * from {{ ref('int_named_rows') }}
)

-- It also reaches the other versions in which that id has the same text.
select
    addressed.folder_key,
    addressed.line,
    addressed.label,
    addressed.labeler,
    addressed.recorded_at,
    addressed.version_key,
    twins.folder_key as row_folder_key,
    twins.line as row_line,
    row_number() over (
        partition by twins.folder_key, twins.line
        order by {{ standing_label_first('addressed') }}
    ) = 1 as is_latest
from addressed
inner join items on addressed.version_key = items.folder_key and addressed.item_id = items.item_id
inner join items as twins on {{ same('items', 'twins', 'dataset, item_id, content') }}
