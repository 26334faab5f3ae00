{#
    Query: how a candidate differs from its baseline, for each group of `keys`, which include a `metric`. `units` has a
    row for each unit of either side, with `is_candidate`, its `total` and its `size`. A `unit` that is on both sides is
    paired, so the variation that the sides share cancels. `error_weight` is the weight to give an unobserved error, if
    known.

    Each group gets one row over all units, with `basis` 'all', and one over the paired units, with `basis` 'shared', if
    there are any.
#}
{% macro differences(units, keys) -%}
    with

    marked as (
        select *, count(*) over (partition by {{ keys }}, unit) = 2 as is_shared
        from {{ units }}
    ),

    bases as (
        select *, 'all' as basis from marked
        union all
        select *, 'shared' as basis from marked where is_shared
    ),

    sides as (
        select
            *,
            case when is_candidate then 1 else -1 end as direction,
            count(*) over side as side_units,
            sum(size) over side as side_size,
            {{ complete('sum', 'total', 'side') }} / side_size as figure,
            (total - figure * size) / side_size as influence,
            influence * sqrt({{ ratio('side_units', 'side_units - 1') }}) as unbiased,
            greatest(
                sum(power(size, 3)) over side / sum(power(size, 2)) over side,
                error_weight,
                -- Assume that an unobserved bad episode has as many violations as the observed bad episodes.
                case when metric = 'violations_per_episode'
                    then {{ ratio('sum(power(total, 2)) over both_sides', 'sum(total) over both_sides') }}
                end
            ) / side_size as unit_share
        from bases
        window
            side as (partition by {{ keys }}, basis, is_candidate),
            both_sides as (partition by {{ keys }}, basis)
    ),

    pairs as (
        select
            {{ keys }},
            basis,
            {% for side, condition in [('baseline', 'not is_candidate'), ('candidate', 'is_candidate')] %}
                {% for column in ['figure', 'side_units', 'unit_share', 'unbiased'] %}
                    max(case when {{ condition }} then {{ column }} end) as {{ side }}_{{ column }},
                {% endfor %}
            {% endfor %}
            count(*) = 2 as is_paired,
            sum(direction * total) = 0 as is_unchanged,
            sum(direction * influence) as influence,
            sum(direction * unbiased) as unbiased
        from sides
        group by {{ keys }}, basis, unit
    ),

    sums as (
        select
            {{ keys }},
            basis,
            {% for side in ['baseline', 'candidate'] %}
                max({{ side }}_figure) as {{ side }}_value,
                max({{ side }}_side_units) as {{ side }}_units,
                sum(power({{ side }}_unbiased, 2)) as {{ side }}_variance,
                -- Allow for 1.2 unobserved units, which brings the bound for a few errors close to the exact one. Scale
                -- that by the share of units that are unchanged, since it matters only when changes are rare.
                case when metric != 'mean_return'
                    then 1.2e0 * max({{ side }}_unit_share) * avg(cast(is_unchanged as int))
                end as {{ side }}_unseen,
            {% endfor %}
            {{ count_where('is_paired') }} as paired,
            sum(power(unbiased, 2)) as variance,
            sum(power(influence, 3)) as third_moment
        from pairs
        group by {{ keys }}, basis
    )

    select
        {{ keys }},
        basis,
        baseline_value,
        candidate_value,
        candidate_value - baseline_value as estimate,
        least(coalesce(baseline_units, 0), coalesce(candidate_units, 0)) as units,
        units as size,
        paired,
        sum(case when basis = 'all' then baseline_units + candidate_units - 2 * paired else 0 end)
            over (partition by {{ keys }}) as unpaired,
        -- If nothing is paired, use Welch's degrees of freedom.
        coalesce(case when paired = 0 then {{ ratio(
            'power(variance, 2)',
            ratio('power(baseline_variance, 2)', 'baseline_units - 1')
            ~ ' + ' ~ ratio('power(candidate_variance, 2)', 'candidate_units - 1')
        ) }} end, greatest(units - 1e0, 0)) as df,
        variance,
        third_moment,
        baseline_unseen,
        candidate_unseen,
        {{ ratio('paired', 'max(candidate_units) over (partition by ' ~ keys ~ ')') }} as shared_share
    from sums
{%- endmacro %}


{#
    Query: `moments`, such as those from `differences`, plus `difference_ci_low`, `difference_ci_high` and the one-sided
    `difference_upper_95`. A difference of means gets the usual interval, from with_interval. Counts of rare errors are
    too skewed for that, so error rates get an interval that allows for an unobserved error. Violations per episode get
    the wider of the two.
#}
{% macro with_difference_bounds(moments) -%}
    {%- set is_share = "metric not in ('violations_per_episode', 'mean_return')" -%}
    select
        *,
        {% for name, sign, widest, of_means, t, side in [
            ('ci_low', '-', 'least', 'ci_low', 't', 'baseline'),
            ('ci_high', '+', 'greatest', 'ci_high', 't', 'candidate'),
            ('upper_95', '+', 'greatest', 'estimate + ' ~ one_sided('(ci_high - estimate)'), one_sided('t'), 'candidate'),
        ] %}
            {%- set spread %}(variance + power({{ side }}_unseen, 2)){% endset -%}
            case when {{ side }}_unseen > 0 then
                estimate + (2 * power({{ t }}, 2) + 1) / 6 * third_moment / {{ spread }}
                {{ sign }} ({{ t }} * sqrt({{ spread }}) + power({{ side }}_unseen, 2) / sqrt({{ spread }}))
            end as counted_{{ name }},
            case
                when estimate is null or not has_interval then null
                when metric like '%_rate' and {{ side }}_unseen > 0 then {{ clip('counted_' ~ name, -1, 1) }}
                else {{ widest }}(counted_{{ name }}, {{ of_means }})
            end as difference_{{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from ({{ with_interval(moments, 'case when ' ~ is_share ~ ' then -1 end', 'case when ' ~ is_share ~ ' then 1 end') }})
{%- endmacro %}
