with

folders as (
    select * from {{ ref('int_folders') }}
),

prices as (
    select * from {{ ref('prices') }}
)

select
    folders.folder_key,
    prices.model,
    prices.input_usd_per_million,
    prices.output_usd_per_million
from folders
inner join prices on cast(folders.observed_at as date) >= prices.valid_from
qualify row_number() over (partition by folders.folder_key, prices.model order by prices.valid_from desc) = 1
