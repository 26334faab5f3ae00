with

labels as (
    select * from {{ ref('int_labels') }}
),

matched as (
    select distinct
        label_folder_key as folder_key,
        label_line as line
    from {{ ref('int_votes') }}
)

select
    labels.subject,
    labels.version,
    count(*) as labels,
    count(*) - count(matched.line) as unmatched
from labels
left join matched on labels.folder_key = matched.folder_key and labels.line = matched.line
group by labels.subject, labels.version
order by labels.subject, labels.version
