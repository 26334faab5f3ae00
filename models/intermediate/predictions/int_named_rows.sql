with

versions as (
    select * from {{ ref('int_datasets') }}
    where kind = 'predictions' and dataset in (select labels.subject_name from {{ ref('int_labels') }} as labels)
),

lines as (
    select distinct
        versions.dataset,
        predictions.folder_key,
        predictions.line
    from {{ ref('stg_predictions') }} as predictions
    inner join versions on predictions.folder_key = versions.folder_key
)

select
    lines.*,
    {{ row_id('named.item_id', 'lines.line') }} as item_id,
    -- A line number alone says nothing of which item another version has there.
    case when named.line is null then cast(lines.folder_key as string) else md5(coalesce(named.text, '')) end as content
from lines
left join {{ ref('stg_items') }} as named on {{ same('lines', 'named', 'folder_key, line') }}
