{# A division: always a double, and NULL on every engine if the denominator is zero. #}
{% macro ratio(numerator, denominator) -%}
    (cast({{ numerator }} as double) / nullif({{ denominator }}, 0))
{%- endmacro %}


{# How many rows meet a condition. On DuckDB, count_if would give NULL instead of 0 for no rows. #}
{% macro count_where(condition) -%}
    count(*) filter (where {{ condition }})
{%- endmacro %}


{# A sum of counts. DuckDB would widen it to a 128-bit type that BI tools lack. #}
{% macro total(count) -%}
    cast(sum({{ count }}) as bigint)
{%- endmacro %}


{# An aggregate that is NULL if any of its values is NULL. A plain aggregate would skip those values. #}
{% macro complete(aggregate, value, window=none) -%}
    {%- set over = ' over ' ~ window if window else '' -%}
    case when count({{ value }}){{ over }} = count(*){{ over }} then {{ aggregate }}({{ value }}){{ over }} end
{%- endmacro %}


{# The linearly interpolated percentile. #}
{% macro percentile(value, fraction) -%}
    percentile_cont({{ fraction }}) within group (order by {{ value }})
{%- endmacro %}


{#
    The largest i with i / cells <= p. floor(p * cells) alone can round across an edge, so this finds the nearest edge
    and compares p with it. try_cast is needed because an engine may evaluate this before it filters out a corrupt p.
#}
{% macro grid_floor(p, cells) -%}
    {%- set nearest -%}
        floor({{ p }} * {{ cells }} + 0.5e0)
    {%- endset -%}
    try_cast({{ nearest }} - cast({{ p }} < cast({{ nearest }} as double) / {{ cells }} as int) as int)
{%- endmacro %}


{#
    False for NaN, and NULL for an unanswered check. The explicit isnan is needed because a Parquet file's min and max
    statistics ignore NaN, so an engine that trusts them would skip the file.
#}
{% macro is_probability(p) -%}
    ({{ p }} between 0 and 1 and not isnan({{ p }}))
{%- endmacro %}


{# Clamps a probability that rounding has left just outside 0 to 1, as in a sum of softmax outputs. #}
{% macro without_overshoot(p) -%}
    case when {{ p }} between 1 and 1.0001e0 then 1 when {{ p }} between -1e-4 and 0 then 0 else {{ p }} end
{%- endmacro %}


{# False for NaN and infinity, and for values so large that the cube of a sum would overflow. #}
{% macro is_finite(value) -%}
    (abs({{ value }}) < 1e80 and not isnan({{ value }}))
{%- endmacro %}


{# The latency of a group of episodes, from each one's own percentiles. #}
{% macro latency_of_episodes() -%}
    {{ percentile('latency_ms_p50', 0.5) }} as latency_ms_p50,
    max(latency_ms_p95) as latency_ms_p95
{%- endmacro %}
