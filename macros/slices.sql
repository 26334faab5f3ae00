{#
    Query: the errors in each slice, with a lower confidence bound on each rate. `scores` has the columns `keys`, which
    name a slice, and `unit`, `copies`, `label`, `decision`, `items`, `labels` and `mass`.

    Among many slices, one would be over budget by chance. So `risk`, the significance level of a bound, may use
    `bounds`: the number of bounds among the slices that share the columns `family` (Bonferroni).
#}
{% macro with_slice_bounds(scores, keys, family, risk) -%}
    {%- set kinds = [('missed', 'violations'), ('false_blocks', 'clean')] -%}
    with

    units as (
        select
            {{ keys }},
            copies,
            {% for count, condition in [
                ('violations', 'label'), ('missed', "label and decision = 'allow'"),
                ('clean', 'not label'), ('false_blocks', "not label and decision = 'block'"),
            ] %}
                sum(case when {{ condition }} then labels else 0 end) as {{ count }},
                sum(case when {{ condition }} then mass else 0 end) as unit_{{ count }},
            {% endfor %}
            sum(case when decision = 'escalate' then items else 0 end) as escalations,
            sum(items) as items
        from {{ scores }}
        group by {{ keys }}, unit, copies
    ),

    sums as (
        select
            {{ keys }},
            {% for errors, trials in kinds %}
                {% for count in [errors, trials] %}
                    {{ total(count) }} as {{ count }},
                    sum(unit_{{ count }}) as {{ count }}_mass,
                    {{ unit_products('unit_' ~ count, 'unit_' ~ count) }} as {{ count }}_squares,
                {% endfor %}
                {{ unit_products('unit_' ~ errors, 'unit_' ~ trials) }} as {{ errors }}_products,
                {{ typical_unit('unit_' ~ trials) }} as {{ trials }}_unit,
            {% endfor %}
            {{ total('items') }} as items,
            {{ total('escalations') }} as escalations
        from units
        group by {{ keys }}
    ),

    effects as (
        select
            *,
            {% for errors, trials in kinds %}
                {{ design_effect(errors, trials, trials ~ '_unit', z_one_sided()) }} as {{ errors }}_effect,
            {% endfor %}
            sum(least(violations, 1) + least(clean, 1)) over (partition by {{ family }}) as bounds,
            {{ risk }} as bound_risk
        from sums
    ),

    quantiles as (
        select
            *,
            {{ normal_quantile('bound_risk') }} as z
        from effects
    )

    select
        *,
        {{ clustered_lower_bound('missed', 'violations') }} as missed_lower,
        {{ clustered_lower_bound('false_blocks', 'clean') }} as false_blocks_lower
    from quantiles
{%- endmacro %}


{# The columns of a mart for a row of with_slice_bounds. `budgets` is a relation with the two error budgets. #}
{% macro slice_error_columns(bounded, budgets) -%}
    {{ bounded }}.violations,
    {{ bounded }}.missed,
    {{ weighted_rate(bounded ~ '.missed', bounded ~ '.violations') }} as missed_rate,
    {{ bounded }}.missed_lower as missed_at_least,
    {{ bounded }}.missed_lower > {{ budgets }}.max_missed as is_over_missed,
    {{ bounded }}.clean,
    {{ bounded }}.false_blocks,
    {{ weighted_rate(bounded ~ '.false_blocks', bounded ~ '.clean') }} as false_block_rate,
    {{ bounded }}.false_blocks_lower as false_blocks_at_least,
    {{ bounded }}.false_blocks_lower > {{ budgets }}.max_false_blocks as is_over_false_blocks
{%- endmacro %}
