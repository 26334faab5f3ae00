{#
    How many more labels of one class (violations or clean items) a series needs to prove its budget, assuming that none
    of them is an error. `least` is the lowest upper bound of any threshold, and is NULL if the series lacks a class.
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


{# How many labels to ask for when there are none yet to estimate the need from. #}
{% macro first_labels() -%}
    300
{%- endmacro %}
