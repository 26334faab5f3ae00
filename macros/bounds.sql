{% macro upper_bound_95(errors, trials) -%}
    {{ upper_bound(errors, trials, '0.05e0', z_one_sided()) }}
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


{# The fewest trials without an error whose bound, at this risk, is within the budget. #}
{% macro clean_trials_needed(budget, risk='0.05e0') -%}
    cast(ceil(ln({{ risk }}) / ln(1 - {{ budget }})) as bigint)
{%- endmacro %}


{#
    How many items count as one independent trial, where the items of a unit go wrong together, or one label stands for
    several. It is 1 for independent items that all have labels. With m errors among the n items of a unit, both by
    weight, it reads these sums over the units: <errors>_mass (m), <errors>_squares (m²), <errors>_products (m n),
    <trials>_mass (n) and <trials>_squares (n²).

    The errors that were seen count with the spread that they showed. Those that lie between them and the bound were
    not seen, so they are taken to come in whole units of `size`. `z` is the normal quantile of the bound.
#}
{% macro design_effect(errors, trials, size, z) -%}
    {%- set rate %}least({{ weighted_rate(errors, trials) }}, 1){% endset -%}
    {%- set binomial %}({{ trials }}_mass * {{ rate }} * (1 - {{ rate }})){% endset -%}
    {%- set spread -%}
        greatest(
            {{ errors }}_squares - 2 * {{ rate }} * {{ errors }}_products + power({{ rate }}, 2) * {{ trials }}_squares,
            {{ binomial }}
        )
    {%- endset -%}
    {#- This solves unseen = z * sqrt(spread + unseen * size). -#}
    {%- set half %}({{ z }} * {{ size }} / 2){% endset -%}
    {%- set unseen %}({{ z }} * ({{ half }} + sqrt(power({{ half }}, 2) + {{ spread }}))){% endset -%}
    case
        when {{ size }} > 1 or {{ trials }}_squares > {{ trials }}_mass
            then ({{ spread }} + {{ unseen }} * {{ size }}) / ({{ binomial }} + {{ unseen }})
        else 1
    end
{%- endmacro %}


{% macro weighted_rate(errors, trials) -%}
    {{ ratio(errors ~ '_mass', trials ~ '_mass') }}
{%- endmacro %}


{#
    Aggregate: the sum over units of one amount times another. Independent items that are alike share a row, which then
    has the amounts of so many `copies` of a unit. Any other row is one unit.
#}
{% macro unit_products(one, other) -%}
    sum(1e0 * {{ one }} * {{ other }} / copies)
{%- endmacro %}


{# Aggregate: the size of the unit that an item is in, on average. #}
{% macro typical_unit(size) -%}
    {{ ratio(unit_products(size, size), 'sum(' ~ size ~ ')') }}
{%- endmacro %}


{#
    The upper bound of a rate. It reads the columns `bound_risk` and its `z`, and <errors>_effect, the design effect.
    Two kinds of item on the wrong side of the threshold count as errors: <errors>_left_out, which could not be read,
    and <errors>_unreached, which no label stands for.
#}
{% macro clustered_upper_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    {%- set unreached = ratio(errors ~ '_unreached', trials ~ '_mass + ' ~ errors ~ '_unreached') -%}
    {%- set left_out = '_mass + ' ~ errors ~ '_left_out' -%}
    {{ unreached }} + (1 - {{ unreached }})
    * {{ upper_bound(ratio(errors ~ left_out, effect), ratio(trials ~ left_out, effect), 'bound_risk', 'z') }}
{%- endmacro %}


{# Its lower bound, which reads the same three columns. #}
{% macro clustered_lower_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    1 - {{ upper_bound(ratio(trials ~ '_mass - ' ~ errors ~ '_mass', effect), ratio(trials ~ '_mass', effect), 'bound_risk', 'z') }}
{%- endmacro %}


{# The normal quantile that leaves `risk` above it, within 2e-8 (Odeh and Evans, 1974). #}
{% macro normal_quantile(risk) -%}
    {%- set t %}sqrt(-2 * ln({{ risk }})){% endset -%}
    (
        {{ t }} - (
            0.322232431088e0 + {{ t }} + 0.342242088547e0 * power({{ t }}, 2)
            + 0.0204231210245e0 * power({{ t }}, 3) + 0.453642210148e-4 * power({{ t }}, 4)
        ) / (
            0.099348462606e0 + 0.588581570495e0 * {{ t }} + 0.531103462366e0 * power({{ t }}, 2)
            + 0.10353775285e0 * power({{ t }}, 3) + 0.38560700634e-2 * power({{ t }}, 4)
        )
    )
{%- endmacro %}


{#
    Query: `counts`, with the rates of misses and false blocks, and their bounds. Each of `more_kinds` names other errors,
    their trials, and their result. `counts` has a `bound_risk`, and for each kind what design_effect reads, the labels of a typical unit in
    <trials>_unit, and in <errors>_weight what one of them would weigh.
#}
{% macro with_error_bounds(counts, more_kinds=[]) -%}
    {%- set kinds = [('missed', 'violations', 'missed'), ('false_blocks', 'clean', 'false_block')] + more_kinds -%}
    select
        *
        {%- for errors, trials, name in kinds %},
            {{ clip(weighted_rate(errors, trials), 0, 1) }} as {{ name }}_rate,
            {{ clustered_upper_bound(errors, trials) }} as {{ name }}_upper_95
        {%- endfor %}
    from (
        select
            *
            {%- for errors, trials, _ in kinds %},
                {{ design_effect(errors, trials, trials ~ '_unit * ' ~ errors ~ '_weight', 'z') }} as {{ errors }}_effect
            {%- endfor %}
        from (select *, {{ normal_quantile('bound_risk') }} as z from {{ counts }})
    )
{%- endmacro %}


{#
    The risk of a lower bound that people look at every day. At 5%, most quarters would have a false alarm. The figures share
    that budget of false alarms. Misses get the most of it, since they have the fewest labels.
#}
{% macro daily_risk(figure="'missed_rate'") -%}
    case {{ figure }} when 'missed_rate' then 1.5e-3 when 'false_block_rate' then 2e-4 else 2e-5 end
{%- endmacro %}
