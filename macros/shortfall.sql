{# Gives `code`, a reason not to trust a figure, if `missing` / `expected` is over the setting `allowed`. Else NULL. #}
{% macro shortfall(code, missing, expected, allowed='max_unanswered') -%}
    case when {{ ratio(missing, expected) }} > {{ setting(allowed) }} then '{{ code }}' end
{%- endmacro %}
