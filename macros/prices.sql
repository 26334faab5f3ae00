{# The condition that joins a model, at a moment, to the row of stg_prices that applies to it. #}
{% macro is_in_force(price, model, moment) -%}
    (
        {{ price }}.model = {{ model }}
        and {{ price }}.valid_from <= cast({{ moment }} as date)
        and ({{ price }}.valid_until is null or {{ price }}.valid_until > cast({{ moment }} as date))
    )
{%- endmacro %}


{#
    The cost of the tokens in dollars. NULL if the price, or a token count that is charged for, is unknown. Cached
    tokens are counted within the input tokens.
#}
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


{#
    An answer's cost, at the price of the model that answered, or else of the model that was requested. A failed call
    that used no tokens costs 0.
#}
{% macro answer_cost(answer, answering, asked) -%}
    coalesce(
        {{ token_cost(answer, answering) }},
        {{ token_cost(answer, asked) }},
        case when {{ answer }}.model is null and {{ answer }}.input_tokens = 0 then 0 end
    )
{%- endmacro %}
