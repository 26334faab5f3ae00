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


{#
    The factor by which the labels must grow to bring a bound to the budget, if the rate stayed the same. The bound's
    `distance` from the rate shrinks with the square root of the number of labels. If no error has been seen, the bound
    shrinks with the number itself.
#}
{% macro label_growth(errors, rate, bound, budget, distance) -%}
    greatest(
        case
            when {{ errors }} = 0 then {{ ratio(bound, budget) }}
            else power({{ ratio(distance, budget ~ ' - ' ~ rate) }}, 2)
        end,
        1
    )
{%- endmacro %}
