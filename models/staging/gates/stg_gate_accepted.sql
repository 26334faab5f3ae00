with

listed as (
    select
        question,
        choice,
        false as is_from_settings
    from {{ ref('gate_accepted') }}

    union distinct

    select
        lower(trim(entry)) as question,
        lower(trim(value)) as choice,
        true as is_from_settings
    from {{ given_settings('gate_accepted') }}
    where field is not null
)

select * from listed
qualify is_from_settings = max(is_from_settings) over (partition by question)
