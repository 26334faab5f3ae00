{# Thresholds are tried at i / 20 for i from 0 to 20, and handled by that index. #}
{% macro grid_points() -%}
    21
{%- endmacro %}


{# i / 20 is the double that a user means by it. i * 0.05 is not: 3 * 0.05 > 0.15. #}
{% macro grid_threshold(index) -%}
    (cast({{ index }} as double) / 20)
{%- endmacro %}


{# The first index whose threshold is over p: t_allow allows p from here on. #}
{% macro allowed_from(p) -%}
    ({{ grid_floor(p, 20) }} + 1)
{%- endmacro %}


{# The first index whose threshold is not under p: t_block blocks p up to here, exclusive. #}
{% macro blocked_until(p) -%}
    {%- set negated %}(-{{ p }}){% endset -%}
    (-{{ grid_floor(negated, 20) }})
{%- endmacro %}
