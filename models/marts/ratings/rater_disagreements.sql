{{ config(materialized='view') }}

with

ratings as (
    select * from {{ ref('int_ratings') }}
)

select
    datasets.subject,
    datasets.version,
    datasets.is_current,
    a.criterion,
    a.rater as rater_a,
    b.rater as rater_b,
    a.item as item_id,
    a.grade as grade_a,
    b.grade as grade_b,
    lines.rule_text,
    items.text
from ratings as a
inner join ratings as b on {{ same('a', 'b', 'folder_key, criterion, item') }} and a.rater < b.rater
inner join {{ ref('datasets') }} as datasets on a.folder_key = datasets.folder_key
left join {{ ref('stg_rubric_lines') }} as lines on {{ same('a', 'lines', 'folder_key, criterion') }}
left join {{ ref('stg_rubric_items') }} as items on {{ same('a', 'items', 'folder_key, item') }}
where a.category != b.category and not datasets.is_retired
