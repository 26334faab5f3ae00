{% macro upper_bound_95(errors, trials) -%}
    {{ upper_bound(errors, trials, '0.05e0', '1.6448536269514722e0') }}
{%- endmacro %}


{#
    The rate over which so few errors have only the chance `risk`, after Clopper and Pearson. `z` is the normal
    quantile of that risk. It is exact where it has a closed form, and elsewhere Pratt's approximation. NULL with no trials.
#}
{% macro upper_bound(errors, trials, risk, z) -%}
    {%- set n %}cast({{ trials }} as double){% endset -%}
    {%- set a %}({{ errors }} + 1e0){% endset -%}
    {%- set b %}({{ n }} - {{ errors }}){% endset -%}
    case
        when coalesce({{ n }}, 0) = 0 then null
        when {{ errors }} = 0 then 1 - power({{ risk }}, 1 / {{ n }})
        when {{ b }} = 0 then 1
        when {{ b }} = 1 then power(1 - {{ risk }}, 1 / {{ n }})
        else 1 / (
            1 + power({{ a }} / {{ b }}, 2) * power(
                (
                    81 * {{ a }} * {{ b }} - 9 * {{ n }} - 8
                    - 3 * {{ z }} * sqrt(9 * {{ a }} * {{ b }} * (9 * {{ n }} + 5 - power({{ z }}, 2)) + {{ n }} + 1)
                ) / (81 * {{ a }} * {{ a }} - 9 * (2 + power({{ z }}, 2)) * {{ a }} + 1),
                3
            )
        )
    end
{%- endmacro %}


{# The fewest trials without an error whose bound is within the budget. #}
{% macro clean_trials_needed(budget) -%}
    cast(ceil(ln(0.05e0) / ln(1 - {{ budget }})) as bigint)
{%- endmacro %}
