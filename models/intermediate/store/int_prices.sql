select
    model,
    valid_from,
    lead(valid_from) over (partition by model order by valid_from) as valid_until,
    input_usd_per_million,
    output_usd_per_million
from {{ ref('stg_prices') }}
