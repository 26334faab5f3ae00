{# Every interval is two-sided at 95%. docs/metrics.md gives the methods and their measured coverage. #}

{# The columns <metric>_ci_low and <metric>_ci_high, NULL where the margin is. #}
{% macro interval(metric, margin, within=none, centre=none) -%}
    {%- set low %}({{ centre or metric }} - {{ margin }}){% endset -%}
    {%- set high %}({{ centre or metric }} + {{ margin }}){% endset -%}
    {{ clip(low, *within) if within else low }} as {{ metric }}_ci_low,
    {{ clip(high, *within) if within else high }} as {{ metric }}_ci_high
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
    exp(
        0.6729260963408e0
        + 1.210365201613e0 / power(nullif({{ df }}, 0), 1)
        + 0.7075585956961e0 / power(nullif({{ df }}, 0), 2)
        + 0.1526156129437e0 / power(nullif({{ df }}, 0), 3)
        - 0.2365786051596e0 / power(nullif({{ df }}, 0), 4)
        - 0.07212671246231e0 / power(nullif({{ df }}, 0), 5)
        + 0.2385107817736e0 / power(nullif({{ df }}, 0), 6)
        - 0.4230435794188e0 / power(nullif({{ df }}, 0), 7)
        + 0.8034259864507e0 / power(nullif({{ df }}, 0), 8)
        - 0.9858018010462e0 / power(nullif({{ df }}, 0), 9)
        + 0.6981271601283e0 / power(nullif({{ df }}, 0), 10)
        - 0.2671604990741e0 / power(nullif({{ df }}, 0), 11)
        + 0.04327219953892e0 / power(nullif({{ df }}, 0), 12)
    )
{%- endmacro %}


{# Aggregate: the t margin of a mean of independent values. #}
{% macro mean_margin(value) -%}
    ({{ t_critical('count(*) - 1') }} * {{ complete('stddev_samp', value) }} / sqrt(count(*)))
{%- endmacro %}


{# Window, over one row per unit: how far the unit's sum is from what the pooled ratio predicts for its size. #}
{% macro residual(unit_sum, unit_size, pool) -%}
    (
        ({{ unit_sum }})
        - {{ unit_size }} * (
            cast(sum({{ unit_sum }}) over (partition by {{ pool }}) as double)
            / nullif(sum({{ unit_size }}) over (partition by {{ pool }}), 0)
        )
    )
{%- endmacro %}


{# Aggregate, over those residuals: the linearised, cluster-robust margin of the pooled ratio. #}
{% macro clustered_margin(residual, unit_size) -%}
    ({{ mean_margin(residual) }} / avg({{ unit_size }}))
{%- endmacro %}


{% macro wilson_interval(metric, successes, trials) -%}
    {%- set z2 %}power({{ z_critical() }}, 2){% endset -%}
    {%- set centre %}({{ successes }} + {{ z2 }} / 2) / ({{ trials }} + {{ z2 }}){% endset -%}
    {%- set margin -%}
        {{ z_critical() }} / ({{ trials }} + {{ z2 }})
        * sqrt({{ successes }} * (1 - {{ ratio(successes, trials) }}) + {{ z2 }} / 4)
    {%- endset -%}
    {#- At none or all the bound is exact, which the subtraction would miss by a rounding error. -#}
    case when {{ successes }} = 0 then 0 else {{ centre }} - {{ margin }} end as {{ metric }}_ci_low,
    case when {{ successes }} = {{ trials }} then 1 else {{ centre }} + {{ margin }} end as {{ metric }}_ci_high
{%- endmacro %}


{# 0 for a difference that is only rounding error, whose sign would depend on the order of a sum. #}
{% macro sign_beyond_rounding(difference) -%}
    case when abs({{ difference }}) < 1e-12 then 0 else sign({{ difference }}) end
{%- endmacro %}
