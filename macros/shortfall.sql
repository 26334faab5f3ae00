{# The code of a doubt, where `missing` is over the allowed share of `expected`, and else NULL. #}
{% macro shortfall(code, missing, expected, allowed='max_unanswered') -%}
    case when {{ ratio(missing, expected) }} > {{ setting(allowed) }} then '{{ code }}' end
{%- endmacro %}
