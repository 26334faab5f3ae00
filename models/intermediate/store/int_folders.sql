with

folders as (
    select * from {{ ref('stg_folders') }}
),

retired as (
    select distinct tombstones.retired_folder_key as folder_key
    from {{ ref('stg_tombstones') }} as tombstones
    inner join folders on tombstones.folder_key = folders.folder_key
)

select
    folders.*,
    retired.folder_key is not null as is_retired
from folders
left join retired on folders.folder_key = retired.folder_key
