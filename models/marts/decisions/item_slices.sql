{{ config(materialized='view') }}

select
    datasets.subject,
    datasets.version,
    slices.line,
    slices.slice,
    slices.value
from {{ ref('stg_item_slices') }} as slices
inner join {{ ref('datasets') }} as datasets on slices.folder_key = datasets.folder_key
