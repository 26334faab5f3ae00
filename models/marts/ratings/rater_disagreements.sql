{{ config(materialized='view') }}

select
    datasets.subject,
    datasets.version,
    datasets.is_current,
    pairs.criterion,
    pairs.rater_a,
    pairs.rater_b,
    pairs.item as item_id,
    pairs.grade_a,
    pairs.grade_b,
    lines.rule_text,
    items.text
from {{ ref('int_paired_ratings') }} as pairs
inner join {{ ref('datasets') }} as datasets on pairs.folder_key = datasets.folder_key
left join {{ ref('stg_rubric_lines') }} as lines on {{ same('pairs', 'lines', 'folder_key, criterion') }}
left join {{ ref('stg_rubric_items') }} as items on {{ same('pairs', 'items', 'folder_key, item') }}
where pairs.category_a != pairs.category_b and not datasets.is_retired
