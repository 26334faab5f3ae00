select
    datasets.subject,
    datasets.version,
    datasets.is_current,
    items.folder_key,
    items.line,
    items.item,
    md5(coalesce(items.text_or_digest, '')) as content,
    lines.criterion,
    lines.rule_text
from {{ ref('stg_rubric_items') }} as items
inner join {{ ref('stg_rubric_lines') }} as lines on items.folder_key = lines.folder_key
inner join {{ ref('datasets') }} as datasets on items.folder_key = datasets.folder_key
