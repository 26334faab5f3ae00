with

folders as (
    select * from {{ ref('stg_folders') }}
),

retired as (
    select
        tombstones.retired_folder_key as folder_key,
        min(folders.recorded_at) as retired_at
    from {{ ref('stg_tombstones') }} as tombstones
    inner join folders on tombstones.folder_key = folders.folder_key
    group by tombstones.retired_folder_key
)

select
    folders.*,
    retired.folder_key is not null as is_retired,
    retired.retired_at
from folders
left join retired on folders.folder_key = retired.folder_key
