with

listed as (
    select
        question,
        choice,
        false as is_from_settings
    from {{ ref('gate_accepted') }}

    {% for question, choices in workspace_settings().get('gate_accepted', {}).items() %}
        {% for choice in choices %}
            union distinct

            select
                lower(trim({{ text_literal(question) }})) as question,
                lower(trim({{ text_literal(choice) }})) as choice,
                true as is_from_settings
        {% endfor %}
    {% endfor %}
)

select * from listed
qualify is_from_settings = max(is_from_settings) over (partition by question)
