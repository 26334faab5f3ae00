{# A join's condition: the two relations agree on each of `keys`, which are separated by commas. #}
{% macro same(left, right, keys) -%}
    {%- for key in keys.split(', ') -%}
        {{ left }}.{{ key }} = {{ right }}.{{ key }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{#
    The select list of one branch of a union. `defaults` maps every column, in order, to its default expression, and
    `given` overrides some of them.
#}
{% macro padded(defaults, given) -%}
    {%- for column, default in defaults.items() -%}
        {{ given.get(column, default) }} as {{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
