{{ config(materialized='table') }}

select
    setting,
    entry,
    field,
    value
from {{ source('workspace', 'settings') }}
