with

listed as (
    select
        model,
        valid_from,
        input_usd_per_million,
        output_usd_per_million,
        cast(null as double) as cached_input_usd_per_million,
        false as is_from_settings
    from {{ ref('prices') }}

    union all

    select
        max(case when field = 'model' then value end) as model,
        cast(max(case when field = 'valid_from' then value end) as date) as valid_from,
        cast(max(case when field = 'input_usd_per_million' then value end) as double) as input_usd_per_million,
        cast(max(case when field = 'output_usd_per_million' then value end) as double) as output_usd_per_million,
        cast(max(case when field = 'cached_input_usd_per_million' then value end) as double)
            as cached_input_usd_per_million,
        true as is_from_settings
    from {{ given_settings('prices') }}
    where field is not null
    group by entry
),

in_force as (
    select * from listed
    qualify is_from_settings = max(is_from_settings) over (partition by model, valid_from)
)

select
    model,
    valid_from,
    lead(valid_from) over (partition by model order by valid_from) as valid_until,
    input_usd_per_million,
    output_usd_per_million,
    cached_input_usd_per_million
from in_force
