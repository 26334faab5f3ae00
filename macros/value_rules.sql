{# Validation rules for a row's values. Each is a WHEN clause of one CASE, so only a row's first problem is reported. #}

{% macro when_not_probability(value, called) -%}
    {%- set detail -%}
        {{ called }} || ' is ' || {{ number_as_text(value) }}
    {%- endset -%}
    when not {{ is_probability(value) }} then {{ problem('probability_out_of_range', detail) }}
{%- endmacro %}


{% macro when_not_amounts(columns) -%}
    {%- for column in columns %}
        {%- set detail -%}
            '{{ column }} is ' || {{ number_as_text(column) }}
        {%- endset %}
        when not {{ is_finite(column) }} then {{ problem('number_not_finite', detail) }}
        when {{ column }} < 0 then {{ problem('negative_number', detail) }}
    {%- endfor %}
{%- endmacro %}


{% macro when_not_among(column, known, applies='true') -%}
    {%- set detail -%}
        '{{ column }} is not one of {{ known | join(", ") }}'
    {%- endset -%}
    when {{ applies }} and {{ column }} not in ({% for word in known %}'{{ word }}'{{ ', ' if not loop.last }}{% endfor %})
        then {{ problem('unknown_value', detail) }}
{%- endmacro %}
