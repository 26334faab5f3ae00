{#
    For one class of a series of items: how many more labels its budget takes, were none of them an error. `least` is
    the lowest bound that any threshold has, and NULL if the series lacks a class.
#}
{% macro labels_needed(class, least, budget) -%}
    {%- set in_all -%}
        ceil(case
            when is_estimated and {{ least }} < 1 then {{ class }} * ln(1 - {{ least }}) / ln(1 - {{ budget }})
            else {{ clean_trials_needed(budget, 'bound_risk') }} * coalesce({{ class }}_unit, 1)
        end)
    {%- endset -%}
    cast(
        case when coalesce({{ least }} > {{ budget }}, {{ budget }} < 1) then greatest({{ in_all }} - {{ class }}, 0) else 0 end
        as bigint
    )
{%- endmacro %}


{# How many labels to start with, where none tells how many it takes. #}
{% macro first_labels() -%}
    300
{%- endmacro %}
