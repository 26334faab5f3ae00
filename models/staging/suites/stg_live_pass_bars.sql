with

listed as (
    select
        type,
        min_pass_rate,
        false as is_from_settings
    from {{ ref('live_pass_bars') }}

    {% for type, rate in workspace_settings().get('live_pass_bars', {}).items() %}
        union all

        select
            lower(trim({{ text_literal(type) }})) as type,
            {{ double_literal(rate) }} as min_pass_rate,
            true as is_from_settings
    {% endfor %}
)

select * from listed
qualify is_from_settings = max(is_from_settings) over (partition by type)
