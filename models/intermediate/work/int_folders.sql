with

batches as (
    select * from {{ ref('stg_batches') }}
),

contents as (
    select
        folder_key,
        bit_xor(fingerprint) as fingerprint
    from batches
    group by folder_key
),

retired as (
    select
        tombstones.retired_folder_key as folder_key,
        min(batches.recorded_at) as retired_at
    from {{ ref('stg_tombstones') }} as tombstones
    inner join batches on tombstones.folder_key = batches.folder_key
    group by tombstones.retired_folder_key
)

select
    batches.folder_key,
    batches.kind,
    batches.name,
    batches.observed_at,
    batches.recorded_at,
    batches.shieldmart_version,
    retired.folder_key is not null as is_retired,
    retired.retired_at,
    {{ digest(['contents.fingerprint', 'retired.retired_at']) }} as fingerprint
from batches
inner join contents on batches.folder_key = contents.folder_key
left join retired on batches.folder_key = retired.folder_key
where not batches.is_appended
