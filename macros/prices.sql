{# Joins int_prices: whether a row of it is the price of this model at this time. #}
{% macro is_in_force(price, model, moment) -%}
    (
        {{ price }}.model = {{ model }}
        and {{ price }}.valid_from <= cast({{ moment }} as date)
        and ({{ price }}.valid_until is null or {{ price }}.valid_until > cast({{ moment }} as date))
    )
{%- endmacro %}


{# NULL with no price, or with no count of the tokens that are charged for. Cached tokens are part of the input. #}
{% macro token_cost(usage, price, has_cached_tokens=true) -%}
    {%- set cached = clip('coalesce(' ~ usage ~ '.cached_input_tokens, 0)', 0, usage ~ '.input_tokens') -%}
    (
        {{ usage }}.input_tokens * {{ price }}.input_usd_per_million
        {%- if has_cached_tokens %}
            - {{ cached }} * coalesce({{ price }}.input_usd_per_million - {{ price }}.cached_input_usd_per_million, 0)
        {%- endif %}
        + case
            when {{ price }}.output_usd_per_million = 0 then 0
            else {{ usage }}.output_tokens * {{ price }}.output_usd_per_million
        end
    ) / 1e6
{%- endmacro %}


{# At the price of the model that answered, or else of the one that was asked for. A call that failed took no tokens. #}
{% macro answer_cost(answer, answering, asked) -%}
    coalesce(
        {{ token_cost(answer, answering) }},
        {{ token_cost(answer, asked) }},
        case when {{ answer }}.model is null and {{ answer }}.input_tokens = 0 then 0 end
    )
{%- endmacro %}
