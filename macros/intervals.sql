{# Every interval is two-sided at 95%. docs/metrics.md gives the methods and their measured coverage. #}

{#
    Query: the ratio of sum(total) to sum(size) for each group of `keys`, with the variance and third moment of that
    estimate, by linearisation (the delta method). A row of `units` is one unit, or `copies` identical units. If every
    size is 1, this is a plain mean.
#}
{% macro ratio_moments(units, keys) -%}
    select
        {{ keys }},
        {{ total('copies') }} as units,
        sum(copies) - 1e0 as df,
        sum(size) as size,
        {{ ratio(complete('sum', 'total'), 'sum(size)') }} as estimate,
        {{ ratio('sum(copies)', 'sum(copies) - 1') }} * {{ unit_products('residual', 'residual') }} / power(sum(size), 2)
            as variance,
        {{ unit_products('residual', 'residual * residual / copies') }} / power(sum(size), 3) as third_moment
    from (
        select
            *,
            total - size * {{ ratio('sum(total) over pool', 'sum(size) over pool') }} as residual
        from {{ units }}
        window pool as (partition by {{ keys }})
    )
    group by {{ keys }}
{%- endmacro %}


{#
    Query: `moments`, such as those from ratio_moments, plus `ci_low` and `ci_high`. `lowest` and `highest` are the ends
    of the metric's range, or NULL. With fewer units than the setting min_units, the interval is NULL.

    The interval is Student's t with Hall's correction for skewness. A sample variance cannot reflect a kind of row that
    was never observed, so the interval is widened to cover how far such rows could move the estimate.
#}
{% macro with_interval(moments, lowest, highest) -%}
    with

    spreads as (
        select
            *,
            {{ has_enough_units('units') }} as has_interval,
            cast({{ lowest }} as double) as range_low,
            cast({{ highest }} as double) as range_high,
            sqrt(variance) as standard_error,
            sqrt(variance) <= 1e-9 * greatest(abs(estimate), 1) as is_constant,
            coalesce({{ ratio('third_moment', 'power(variance, 1.5e0)') }}, 0) as skewness,
            {{ t_critical('df') }} as t,
            -- A unit's rows are correlated, so count up to ten as one trial. Uneven weights lower the count further.
            1 - power(0.025e0, {{ ratio(1, 'greatest(least(units, size), size / 10e0)') }}) as unseen_share
        from {{ moments }}
    ),

    ends as (
        select
            *,
            -- If the range is unbounded and all units are equal, the estimate's own size is the only available scale.
            case when is_constant then greatest(abs(estimate), 1) else 0 end as open_distance,
            estimate - standard_error * {{ hall_quantile('t', 'skewness') }} as hall_low,
            estimate - standard_error * {{ hall_quantile('-t', 'skewness') }} as hall_high
        from spreads
    ),

    widened as (
        select
            *,
            least(hall_low, estimate - unseen_share * coalesce(estimate - range_low, open_distance)) as low,
            greatest(hall_high, estimate + unseen_share * coalesce(range_high - estimate, open_distance)) as high
        from ends
    )

    select
        *,
        case when has_interval then {{ clip('low', 'range_low', 'range_high') }} end as ci_low,
        case when has_interval then {{ clip('high', 'range_low', 'range_high') }} end as ci_high
    from widened
{%- endmacro %}


{% macro has_enough_units(units) -%}
    ({{ units }} >= {{ setting('min_units', 'int') }})
{%- endmacro %}


{# The inverse of Hall's (1992) cubic transformation of t, written so that it does not divide by the skewness. #}
{% macro hall_quantile(t, skewness) -%}
    {%- set shifted %}({{ t }} - {{ skewness }} / 6){% endset -%}
    (3 * {{ shifted }} / (power(cbrt(1 + {{ skewness }} * {{ shifted }}) + 0.5e0, 2) + 0.75e0))
{%- endmacro %}


{# The columns <metric>_ci_low and <metric>_ci_high, from a relation that has ci_low and ci_high. #}
{% macro interval_of(metric, relation) -%}
    {{ relation }}.ci_low as {{ metric }}_ci_low,
    {{ relation }}.ci_high as {{ metric }}_ci_high
{%- endmacro %}


{# Clamps a value to a range, and keeps NULL as NULL. least and greatest would skip a NULL and return the limit. #}
{% macro clip(value, low, high) -%}
    case when {{ value }} < {{ low }} then {{ low }} when {{ value }} > {{ high }} then {{ high }} else {{ value }} end
{%- endmacro %}


{% macro z_critical() -%}
    1.959963984540054e0
{%- endmacro %}


{% macro z_one_sided() -%}
    1.6448536269514722e0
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


{# The Clopper-Pearson interval of a proportion, which is valid for any number of trials. #}
{% macro exact_interval(metric, successes, trials) -%}
    1 - {{ upper_bound('(' ~ trials ~ ' - ' ~ successes ~ ')', trials, '0.025e0', z_critical()) }} as {{ metric }}_ci_low,
    {{ upper_bound(successes, trials, '0.025e0', z_critical()) }} as {{ metric }}_ci_high
{%- endmacro %}


{# The sign of a difference, or 0 if it is only rounding error, whose sign would depend on the order of a sum. #}
{% macro sign_beyond_rounding(difference) -%}
    case when abs({{ difference }}) < 1e-12 then 0 else sign({{ difference }}) end
{%- endmacro %}


{# Converts the distance from an estimate to one end of its 95% interval into that to its one-sided 95% bound. #}
{% macro one_sided(reach) -%}
    ({{ z_one_sided() }} / {{ z_critical() }} * {{ reach }})
{%- endmacro %}


{#
    The distance from a difference of two independent figures to one end of its interval, computed from their own
    intervals (Newcombe's method). It uses the upper end of the relation `high` and the lower end of `low`.
#}
{% macro difference_reach(metric, high, low) -%}
    sqrt(
        power({{ high }}.{{ metric }}_ci_high - {{ high }}.{{ metric }}, 2)
        + power({{ low }}.{{ metric }} - {{ low }}.{{ metric }}_ci_low, 2)
    )
{%- endmacro %}
