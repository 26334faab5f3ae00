{# Every interval is two-sided at 95%. docs/metrics.md gives the methods and their measured coverage. #}

{# The columns <metric>_ci_low and <metric>_ci_high, NULL where the margin is. #}
{% macro interval(metric, margin, within=none, centre=none) -%}
    {%- for side, sign in [('low', '-'), ('high', '+')] -%}
        {%- set bound = '(' ~ (centre or metric) ~ ' ' ~ sign ~ ' ' ~ margin ~ ')' -%}
        {{ clip(bound, *within) if within else bound }} as {{ metric }}_ci_{{ side }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# least and greatest would skip a NULL and return the limit. #}
{% macro clip(value, low, high) -%}
    case when {{ value }} < {{ low }} then {{ low }} when {{ value }} > {{ high }} then {{ high }} else {{ value }} end
{%- endmacro %}


{% macro z_critical() -%}
    1.959963984540054e0
{%- endmacro %}


{#
    The 97.5% point of Student's t, which neither engine has. This is a least-squares fit of its logarithm
    as a polynomial in 1 / df, within 2e-9 of the true value for every df >= 1, whole or not.
#}
{% macro t_critical(df) -%}
    {%- set coefficients = [
        0.6729260963408, 1.210365201613, 0.7075585956961, 0.1526156129437, -0.2365786051596,
        -0.07212671246231, 0.2385107817736, -0.4230435794188, 0.8034259864507, -0.9858018010462,
        0.6981271601283, -0.2671604990741, 0.04327219953892
    ] -%}
    exp(({{ coefficients | join('e0 + (') }}e0{{ (') / nullif(' ~ df ~ ', 0)') * (coefficients | length - 1) }}))
{%- endmacro %}


{# Aggregate: the t margin of a mean of independent values. #}
{% macro mean_margin(value) -%}
    ({{ t_critical('count(*) - 1') }} * {{ complete('stddev_samp', value) }} / sqrt(count(*)))
{%- endmacro %}


{# Window, over one row per unit: how far the unit's sum is from what the pooled ratio predicts for its size. #}
{% macro residual(unit_sum, unit_size, pool) -%}
    {%- set over = ') over (partition by ' ~ pool ~ ')' -%}
    (({{ unit_sum }}) - {{ unit_size }} * {{ ratio('sum(' ~ unit_sum ~ over, 'sum(' ~ unit_size ~ over) }})
{%- endmacro %}


{# Aggregate, over those residuals: the linearised, cluster-robust margin of the pooled ratio. #}
{% macro clustered_margin(residual, unit_size) -%}
    ({{ mean_margin(residual) }} / avg({{ unit_size }}))
{%- endmacro %}


{% macro wilson_interval(metric, successes, trials) -%}
    {%- set z2 = 'power(' ~ z_critical() ~ ', 2)' -%}
    {%- set centre = ratio(successes ~ ' + ' ~ z2 ~ ' / 2', trials ~ ' + ' ~ z2) -%}
    {%- set spread = ratio(successes ~ ' * (' ~ trials ~ ' - ' ~ successes ~ ')', trials) ~ ' + ' ~ z2 ~ ' / 4' -%}
    {%- set margin = ratio(z_critical() ~ ' * sqrt(' ~ spread ~ ')', trials ~ ' + ' ~ z2) -%}
    {#- At none or all the bound is exact, which the subtraction would miss by a rounding error. -#}
    case when {{ successes }} = 0 then 0 else {{ centre }} - {{ margin }} end as {{ metric }}_ci_low,
    case when {{ successes }} = {{ trials }} then 1 else {{ centre }} + {{ margin }} end as {{ metric }}_ci_high
{%- endmacro %}


{# 0 for a difference that is only rounding error, whose sign would depend on the order of a sum. #}
{% macro sign_beyond_rounding(difference) -%}
    case when abs({{ difference }}) < 1e-12 then 0 else sign({{ difference }}) end
{%- endmacro %}
