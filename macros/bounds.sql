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
    How many items count as one independent trial, where the items of a unit go wrong together, or one label stands for
    several. It is 1 for independent items that all have labels. With m errors among the n items of a unit, both by
    weight, it reads these sums over the units: <errors>_mass (m), <errors>_squares (m²), <errors>_products (m n),
    <trials>_mass (n) and <trials>_squares (n²).

    The errors that were seen count with the spread that they showed. Those that lie between them and the bound were
    not seen, so they are taken to come in whole units of `size`.
#}
{% macro design_effect(errors, trials, size) -%}
    {%- set rate %}least({{ weighted_rate(errors, trials) }}, 1){% endset -%}
    {%- set binomial %}({{ trials }}_mass * {{ rate }} * (1 - {{ rate }})){% endset -%}
    {%- set spread -%}
        greatest(
            {{ errors }}_squares - 2 * {{ rate }} * {{ errors }}_products + power({{ rate }}, 2) * {{ trials }}_squares,
            {{ binomial }}
        )
    {%- endset -%}
    {#- This solves unseen = z * sqrt(spread + unseen * size), where z² is 2.7055. -#}
    {%- set unseen %}(1.35275e0 * {{ size }} + sqrt(power(1.35275e0 * {{ size }}, 2) + 2.7055e0 * {{ spread }})){% endset -%}
    case
        when {{ size }} > 1 or {{ trials }}_squares > {{ trials }}_mass
            then ({{ spread }} + {{ unseen }} * {{ size }}) / ({{ binomial }} + {{ unseen }})
        else 1
    end
{%- endmacro %}


{% macro weighted_rate(errors, trials) -%}
    {{ ratio(errors ~ '_mass', trials ~ '_mass') }}
{%- endmacro %}


{# Aggregate: the mean size of a unit, each weighted by its `copies` and by the square of its size, as in a variance. #}
{% macro large_unit(size) -%}
    {{ ratio('sum(copies * power(' ~ size ~ ', 3))', 'sum(copies * power(' ~ size ~ ', 2))') }}
{%- endmacro %}


{#
    The bound of a rate, beside a column <errors>_effect that holds its design effect. Each of <errors>_unreached, which
    are the items on the wrong side of the threshold that no label stands for, counts as an error.
#}
{% macro clustered_bound_95(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    {%- set unreached = ratio(errors ~ '_unreached', trials ~ '_mass + ' ~ errors ~ '_unreached') -%}
    {{ unreached }} + (1 - {{ unreached }})
    * {{ upper_bound_95(ratio(errors ~ '_mass', effect), ratio(trials ~ '_mass', effect)) }}
{%- endmacro %}


{# Its lower bound, which also reads the columns `risk` and `z`. #}
{% macro clustered_lower_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    1 - {{ upper_bound(ratio(trials ~ '_mass - ' ~ errors ~ '_mass', effect), ratio(trials ~ '_mass', effect), 'risk', 'z') }}
{%- endmacro %}


{# The normal quantile that leaves `risk` above it, within 0.0005 (Abramowitz and Stegun, 26.2.23). #}
{% macro normal_quantile(risk) -%}
    {%- set t %}sqrt(-2 * ln({{ risk }})){% endset -%}
    (
        {{ t }} - (2.515517e0 + 0.802853e0 * {{ t }} + 0.010328e0 * power({{ t }}, 2))
        / (1 + 1.432788e0 * {{ t }} + 0.189269e0 * power({{ t }}, 2) + 0.001308e0 * power({{ t }}, 3))
    )
{%- endmacro %}


{#
    Query: `counts`, with both error rates and their bounds. For either rate it has what design_effect reads, the
    labels of a large unit in <trials>_unit, and in <errors>_weight what one of them would weigh.
#}
{% macro with_error_bounds(counts) -%}
    select
        *,
        {{ clip(weighted_rate('missed', 'violations'), 0, 1) }} as missed_rate,
        {{ clustered_bound_95('missed', 'violations') }} as missed_upper_95,
        {{ weighted_rate('false_blocks', 'clean') }} as false_block_rate,
        {{ clustered_bound_95('false_blocks', 'clean') }} as false_block_upper_95
    from (
        select
            *,
            {{ design_effect('missed', 'violations', 'violations_unit * missed_weight') }} as missed_effect,
            {{ design_effect('false_blocks', 'clean', 'clean_unit * false_blocks_weight') }} as false_blocks_effect
        from {{ counts }}
    )
{%- endmacro %}
