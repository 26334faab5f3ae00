{# NULL with no price, or with no count of the tokens that are charged for. #}
{% macro token_cost(usage, price) -%}
    (
        {{ usage }}.input_tokens * {{ price }}.input_usd_per_million
        + case
            when {{ price }}.output_usd_per_million = 0 then 0
            else {{ usage }}.output_tokens * {{ price }}.output_usd_per_million
        end
    ) / 1e6
{%- endmacro %}
