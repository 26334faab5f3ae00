with

listed as (
    select
        model,
        valid_from,
        input_usd_per_million,
        output_usd_per_million,
        false as is_from_settings
    from {{ ref('prices') }}

    {% for price in workspace_settings().get('prices', []) %}
        union all

        select
            {{ text_literal(price.model) }} as model,
            cast('{{ price.valid_from }}' as date) as valid_from,
            {{ double_literal(price.input_usd_per_million) }} as input_usd_per_million,
            {{ double_literal(price.output_usd_per_million) }} as output_usd_per_million,
            true as is_from_settings
    {% endfor %}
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
    output_usd_per_million
from in_force
