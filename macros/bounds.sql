{% macro upper_bound_95(errors, trials) -%}
    {{ upper_bound(errors, trials, '0.05e0', '1.6448536269514722e0') }}
{%- endmacro %}


{#
    The rate over which so few errors have only the chance `risk`, after Clopper and Pearson. `z` is the normal
    quantile of that risk. It is exact where it has a closed form, and elsewhere Pratt's approximation. NULL with no trials.
#}
{% macro upper_bound(errors, trials, risk, z) -%}
    {%- set n %}cast({{ trials }} as double){% endset -%}
    {%- set a %}({{ errors }} + 1e0){% endset -%}
    {%- set b %}({{ n }} - {{ errors }}){% endset -%}
    case
        when coalesce({{ n }}, 0) = 0 then null
        when {{ errors }} = 0 then 1 - power({{ risk }}, 1 / {{ n }})
        when {{ b }} < 1 then 1
        when {{ b }} = 1 then power(1 - {{ risk }}, 1 / {{ n }})
        else 1 / (
            1 + power({{ a }} / {{ b }}, 2) * power(
                (
                    81 * {{ a }} * {{ b }} - 9 * {{ n }} - 8
                    - 3 * {{ z }} * sqrt(
                        greatest(9 * {{ a }} * {{ b }} * (9 * {{ n }} + 5 - power({{ z }}, 2)) + {{ n }} + 1, 0)
                    )
                ) / (81 * {{ a }} * {{ a }} - 9 * (2 + power({{ z }}, 2)) * {{ a }} + 1),
                3
            )
        )
    end
{%- endmacro %}


{# The fewest trials without an error whose bound is within the budget. #}
{% macro clean_trials_needed(budget) -%}
    cast(ceil(ln(0.05e0) / ln(1 - {{ budget }})) as bigint)
{%- endmacro %}


{#
    How many items count as one independent trial, where the items of a unit go wrong together. It is 1 for independent
    items. With m errors among the n items of a unit, it reads these sums over the units:
    <errors>_squares (m²), <errors>_products (m n), <trials>_squares (n²) and <trials>_cubes (n³).

    The errors that were seen count with the spread that they showed. Those that lie between them and the bound were
    not seen, so they are taken to come in whole units, and in large ones.
#}
{% macro design_effect(errors, trials) -%}
    {%- set rate %}least({{ ratio(errors, trials) }}, 1){% endset -%}
    {%- set binomial %}({{ trials }} * {{ rate }} * (1 - {{ rate }})){% endset -%}
    {%- set spread -%}
        greatest(
            {{ errors }}_squares - 2 * {{ rate }} * {{ errors }}_products + power({{ rate }}, 2) * {{ trials }}_squares,
            {{ binomial }}
        )
    {%- endset -%}
    {%- set size = large_unit(trials) -%}
    {#- This solves unseen = z * sqrt(spread + unseen * size), where z² is 2.7055. -#}
    {%- set unseen %}(1.35275e0 * {{ size }} + sqrt(power(1.35275e0 * {{ size }}, 2) + 2.7055e0 * {{ spread }})){% endset -%}
    case
        when {{ size }} > 1 then ({{ spread }} + {{ unseen }} * {{ size }}) / ({{ binomial }} + {{ unseen }})
        else 1
    end
{%- endmacro %}


{# The mean size of a unit, with each weighted by the square of its size, as its part in a variance is. #}
{% macro large_unit(trials) -%}
    {{ ratio(trials ~ '_cubes', trials ~ '_squares') }}
{%- endmacro %}


{# The bound of a rate, beside a column <errors>_effect that holds its design effect. #}
{% macro clustered_bound_95(errors, trials) -%}
    {{ upper_bound_95(ratio(errors, errors ~ '_effect'), ratio(trials, errors ~ '_effect')) }}
{%- endmacro %}


{# Its lower bound, which also reads the columns `risk` and `z`. #}
{% macro clustered_lower_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    1 - {{ upper_bound(ratio(trials ~ ' - ' ~ errors, effect), ratio(trials, effect), 'risk', 'z') }}
{%- endmacro %}


{# The normal quantile that leaves `risk` above it, within 0.0005 (Abramowitz and Stegun, 26.2.23). #}
{% macro normal_quantile(risk) -%}
    {%- set t %}sqrt(-2 * ln({{ risk }})){% endset -%}
    (
        {{ t }} - (2.515517e0 + 0.802853e0 * {{ t }} + 0.010328e0 * power({{ t }}, 2))
        / (1 + 1.432788e0 * {{ t }} + 0.189269e0 * power({{ t }}, 2) + 0.001308e0 * power({{ t }}, 3))
    )
{%- endmacro %}


{# Query: `counts`, with both error rates and their bounds. It has what design_effect reads, for either rate. #}
{% macro with_error_bounds(counts) -%}
    select
        *,
        {{ clip(ratio('missed', 'violations'), 0, 1) }} as missed_rate,
        {{ clustered_bound_95('missed', 'violations') }} as missed_upper_95,
        {{ ratio('false_blocks', 'clean') }} as false_block_rate,
        {{ clustered_bound_95('false_blocks', 'clean') }} as false_block_upper_95
    from (
        select
            *,
            {{ design_effect('missed', 'violations') }} as missed_effect,
            {{ design_effect('false_blocks', 'clean') }} as false_blocks_effect
        from {{ counts }}
    )
{%- endmacro %}
