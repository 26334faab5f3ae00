{# Each of these is a list of WHEN clauses that give `reason: detail` for a value that breaks a rule. #}

{% macro when_not_probability(value, called) -%}
    when not {{ is_probability(value) }}
        then 'probability_out_of_range: ' || {{ called }} || ' is ' || {{ number_as_text(value) }}
{%- endmacro %}


{% macro when_not_amounts(columns) -%}
    {%- for column in columns %}
        when not {{ is_finite(column) }} then 'number_not_finite: {{ column }} is ' || {{ number_as_text(column) }}
        when {{ column }} < 0 then 'negative_number: {{ column }} is ' || {{ number_as_text(column) }}
    {%- endfor %}
{%- endmacro %}


{% macro when_not_among(column, known, applies='true') -%}
    when {{ applies }} and {{ column }} not in ('{{ known | join("', '") }}')
        then 'unknown_value: ' || {{ column }} || ' is not one of {{ known | join(", ") }}'
{%- endmacro %}
