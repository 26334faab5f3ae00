{% macro upper_bound_95(errors, trials) -%}
    {{ upper_bound(errors, trials, '0.05e0', z_one_sided()) }}
{%- endmacro %}


{#
    The one-sided Clopper-Pearson upper bound of an error rate: the rate at which seeing this few errors has probability
    `risk`, the significance level. `z` is the normal quantile of that level. The bound is exact where it has a closed
    form, and otherwise uses Pratt's approximation. NULL with no trials.
#}
{% macro upper_bound(errors, trials, risk, z) -%}
    {%- set n %}cast({{ trials }} as double){% endset -%}
    {%- set a %}({{ errors }} + 1e0){% endset -%}
    {%- set b %}({{ n }} - {{ errors }}){% endset -%}
    case
        when coalesce({{ n }}, 0) = 0 or {{ errors }} is null then null
        when {{ errors }} = 0 then 1 - power({{ risk }}, 1 / {{ n }})
        when {{ b }} < 1 then 1
        when {{ b }} = 1 then power(1 - {{ risk }}, 1 / {{ n }})
        else 1 / (
            1 + power({{ a }} / {{ b }}, 2) * power(
                greatest((
                    81 * {{ a }} * {{ b }} - 9 * {{ n }} - 8
                    - 3 * {{ z }} * sqrt(
                        greatest(9 * {{ a }} * {{ b }} * (9 * {{ n }} + 5 - power({{ z }}, 2)) + {{ n }} + 1, 0)
                    )
                ) / (81 * {{ a }} * {{ a }} - 9 * (2 + power({{ z }}, 2)) * {{ a }} + 1), 0),
                3
            )
        )
    end
{%- endmacro %}


{# How many trials with no error it takes for the upper bound, at significance level `risk`, to meet the budget. #}
{% macro clean_trials_needed(budget, risk='0.05e0') -%}
    cast(ceil(ln({{ risk }}) / ln(1 - {{ budget }})) as bigint)
{%- endmacro %}


{#
    The design effect: how many items count as one independent trial. It is over 1 if errors cluster within units, or if
    one label represents several items, and 1 for independent items that all have labels.

    Let m be a unit's weighted errors and n its weighted trials. The calling query must have these columns, each a sum
    over the units: <errors>_mass (m), <errors>_squares (m²), <errors>_products (m n), <trials>_mass (n) and
    <trials>_squares (n²).

    The observed errors contribute their observed variance. The further errors between that count and the upper bound
    were not observed, so they are assumed to come in whole units of `size`. `z` is the normal quantile of the bound.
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
    Aggregate: the sum over units of one amount times another. Identical independent items share a row, whose amounts
    are the totals of `copies` units. Any other row is one unit, with `copies` of 1.
#}
{% macro unit_products(one, other) -%}
    sum(1e0 * {{ one }} * {{ other }} / copies)
{%- endmacro %}


{# Aggregate: the size-weighted mean size of a unit, which is the size of the unit that an average item is in. #}
{% macro typical_unit(size) -%}
    {{ ratio(unit_products(size, size), 'sum(' ~ size ~ ')') }}
{%- endmacro %}


{#
    The upper bound of an error rate, corrected for clustering. It reads the columns `bound_risk` (the significance
    level), `z` (its normal quantile) and <errors>_effect (the design effect). Two kinds of item count as errors if they
    may be on the wrong side of the threshold: <errors>_left_out, which are corrupt, and <errors>_unreached, which no
    label represents.
#}
{% macro clustered_upper_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    {%- set unreached = ratio(errors ~ '_unreached', trials ~ '_mass + ' ~ errors ~ '_unreached') -%}
    {%- set left_out = '_mass + ' ~ errors ~ '_left_out' -%}
    {{ unreached }} + (1 - {{ unreached }})
    * {{ upper_bound(ratio(errors ~ left_out, effect), ratio(trials ~ left_out, effect), 'bound_risk', 'z') }}
{%- endmacro %}


{# The lower bound of an error rate, corrected for clustering. It reads `bound_risk`, `z` and <errors>_effect. #}
{% macro clustered_lower_bound(errors, trials) -%}
    {%- set effect = errors ~ '_effect' -%}
    1 - {{ upper_bound(ratio(trials ~ '_mass - ' ~ errors ~ '_mass', effect), ratio(trials ~ '_mass', effect), 'bound_risk', 'z') }}
{%- endmacro %}


{# The standard normal quantile with upper tail probability `risk`, accurate to 2e-8 (Odeh and Evans, 1974). #}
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
    Query: `counts`, plus the miss rate, the false block rate and their upper bounds. Each of `more_kinds` adds another
    error rate, as the prefixes of its errors, its trials and its output columns.

    `counts` must have `bound_risk`, and for each kind of error: the sums that design_effect reads, <trials>_unit (the
    labels in a typical unit) and <errors>_weight (the weight to give an unobserved error).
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
    The significance level of a lower bound that people check every day. At 5%, most quarters would have a false alarm.
    The three figures share one allowance of false alarms, and the miss rate gets most of it because it has the fewest
    labels.
#}
{% macro daily_risk(figure="'missed_rate'") -%}
    case {{ figure }} when 'missed_rate' then 1.5e-3 when 'false_block_rate' then 2e-4 else 2e-5 end
{%- endmacro %}
