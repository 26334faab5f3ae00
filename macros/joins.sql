{# A join's condition: the two relations agree on each of `keys`, which are separated by commas. #}
{% macro same(left, right, keys) -%}
    {%- for key in keys.split(', ') -%}
        {{ left }}.{{ key }} = {{ right }}.{{ key }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
