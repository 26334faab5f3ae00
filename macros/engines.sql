{# The SQL that DuckDB and Spark spell differently. #}

{# The distinct values that are not NULL, joined in order; NULL if there are none. #}
{% macro sorted_list(value, separator) -%}
    {{ adapter.dispatch('sorted_list', 'shieldmart')(value, separator) }}
{%- endmacro %}

{% macro duckdb__sorted_list(value, separator) -%}
    array_to_string(list_sort(array_agg(distinct {{ value }}) filter (where {{ value }} is not null)), '{{ separator }}')
{%- endmacro %}

{% macro spark__sorted_list(value, separator) -%}
    nullif(array_join(array_sort(collect_set({{ value }})), '{{ separator }}'), '')
{%- endmacro %}


{# Each run of characters that are neither letters nor digits becomes one hyphen. #}
{% macro hyphenate(text) -%}
    {{ adapter.dispatch('hyphenate', 'shieldmart')(text) }}
{%- endmacro %}

{% macro duckdb__hyphenate(text) -%}
    regexp_replace({{ text }}, '[^\p{L}\p{N}]+', '-', 'g')
{%- endmacro %}

{% macro spark__hyphenate(text) -%}
    regexp_replace({{ text }}, r'[^\p{L}\p{N}]+', '-')
{%- endmacro %}


{# Formats a number for a message. One engine writes nan and inf, and the other NaN and Infinity. #}
{% macro number_as_text(value) -%}
    replace(lower(cast({{ value }} as string)), 'infinity', 'inf')
{%- endmacro %}


{# A struct of a `reason`, which is a keyword, and a `detail`, which is an expression. #}
{% macro problem(reason, detail) -%}
    {{ adapter.dispatch('problem', 'shieldmart')(reason, detail) }}
{%- endmacro %}

{% macro duckdb__problem(reason, detail) -%}
    struct_pack(reason := '{{ reason }}', detail := {{ detail }})
{%- endmacro %}

{% macro spark__problem(reason, detail) -%}
    named_struct('reason', '{{ reason }}', 'detail', {{ detail }})
{%- endmacro %}


{# Quotes and escapes a user's text as a SQL string literal. #}
{% macro text_literal(text) -%}
    {{ return(adapter.dispatch('text_literal', 'shieldmart')(text | string)) }}
{%- endmacro %}

{% macro duckdb__text_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__text_literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}


{# The time of the query, in UTC and without a zone. Spark's session is in UTC. #}
{% macro utc_now() -%}
    {{ adapter.dispatch('utc_now', 'shieldmart')() }}
{%- endmacro %}

{% macro duckdb__utc_now() -%}
    timezone('UTC', current_timestamp)
{%- endmacro %}

{% macro spark__utc_now() -%}
    current_timestamp()
{%- endmacro %}


{#
    A hash of these values that is the same on both engines and in every build. It has 52 bits, so BI tools can hold it
    in a double.
#}
{% macro digest(values) -%}
    {%- set text -%}
        {%- if values | length == 1 -%}
            cast({{ values[0] }} as string)
        {%- else -%}
            concat({% for value in values %}coalesce(md5(cast({{ value }} as string)), '-'){{ ', ' if not loop.last }}{% endfor %})
        {%- endif -%}
    {%- endset -%}
    {{ adapter.dispatch('from_hex', 'shieldmart')('left(md5(' ~ text ~ '), 13)') }}
{%- endmacro %}

{% macro duckdb__from_hex(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro spark__from_hex(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}


{# The bigint in which only this bit is set. #}
{% macro one_bit(place) -%}
    (cast(1 as bigint) << cast({{ place }} as int))
{%- endmacro %}
