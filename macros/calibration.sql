{# Bin b holds b / bins <= p < (b + 1) / bins, and the last one takes 1.0 too. #}
{% macro calibration_bin(p) -%}
    case
        when {{ p }} = 1 then {{ setting('calibration_bins', 'int') }} - 1
        when {{ is_probability(p) }} then {{ grid_floor(p, setting('calibration_bins', 'int')) }}
    end
{%- endmacro %}


{# 1 for a violation and 0 for none. #}
{% macro outcome(label) -%}
    cast(({{ label }}) as int)
{%- endmacro %}


{% macro squared_error(p, label) -%}
    (({{ p }} - {{ outcome(label) }}) * ({{ p }} - {{ outcome(label) }}))
{%- endmacro %}


{% macro log_loss(p, label) -%}
    {%- set clipped -%}
        least(greatest({{ p }}, 1e-15), 1 - 1e-15)
    {%- endset -%}
    -ln(case when {{ label }} then {{ clipped }} else 1 - {{ clipped }} end)
{%- endmacro %}


{% macro is_correct(p, label) -%}
    (({{ p }} > 0.5e0) = {{ label }})
{%- endmacro %}


{# Aggregates: the sums that every calibration metric is computed from, over a group of rows in the same bin. #}
{% macro calibration_sums(p, label) -%}
    sum({{ p }}) as sum_p,
    sum({{ squared_error(p, label) }}) as sum_squared_error,
    sum({{ log_loss(p, label) }}) as sum_log_loss,
    {{ total(outcome(is_correct(p, label))) }} as correct
{%- endmacro %}
