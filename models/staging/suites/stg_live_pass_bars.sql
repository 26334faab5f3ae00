with

listed as (
    select
        type,
        min_pass_rate,
        false as is_from_settings
    from {{ ref('live_pass_bars') }}

    union all

    select
        lower(trim(entry)) as type,
        cast(value as double) as min_pass_rate,
        true as is_from_settings
    from {{ given_settings('live_pass_bars') }}
    where entry is not null
)

select * from listed
qualify is_from_settings = max(is_from_settings) over (partition by type)
