{#
    The one-sided 95% upper bound on an error rate, after Clopper and Pearson. It is exact where it has a closed
    form; elsewhere this is Pratt's approximation, which is within 0.4% of it. NULL with no trials.
#}
{% macro upper_bound_95(errors, trials) -%}
    {%- set n %}cast({{ trials }} as double){% endset -%}
    {%- set a %}({{ errors }} + 1e0){% endset -%}
    {%- set b %}({{ n }} - {{ errors }}){% endset -%}
    {%- set z = '1.6448536269514722e0' -%}
    case
        when coalesce({{ n }}, 0) = 0 then null
        when {{ errors }} = 0 then 1 - power(0.05e0, 1 / {{ n }})
        when {{ b }} = 0 then 1
        when {{ b }} = 1 then power(0.95e0, 1 / {{ n }})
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
