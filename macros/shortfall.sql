{# Words such as "98 of 100 checks are unanswered" where `missing` is over the allowed share, and else NULL. #}
{% macro shortfall(missing, expected, wording, allowed) -%}
    case
        when {{ ratio(missing, expected) }} > {{ allowed }} then concat({{ missing }}, ' of ', {{ expected }}, ' {{ wording }}')
    end
{%- endmacro %}
