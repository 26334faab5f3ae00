{% set key = 'series_key, population' %}

with

-- An item's value is its stratum's rate, which a label corrects for all that it stands for.
cells as (
    select
        {{ key }},
        cluster,
        items,
        label,
        weight,
        case
            when stratum_labels is null then {{ outcome('label') }}
            when label is null or stratum_labels = 1 then stratum_rate
            else
                stratum_rate
                + ({{ outcome('label') }} - stratum_rate)
                * (1 + (weight - 1) * sqrt(stratum_labels / (stratum_labels - 1e0)))
        end as value,
        case when weight is null then items * coalesce(p, 1) else 0 end as unreached_p
    from {{ ref('int_weighted_members') }}
    where population != 'checks'
),

-- Items that have no cluster are units of one, as many `copies` as there are of them.
units as (
    select
        {{ key }},
        case when cluster is null then sum(items) else 1 end as copies,
        {% for column, amount in [
            ('size', 'case when weight is not null then 1 end'), ('total', 'value'),
            ('violations', 'case when label then weight end'), ('clean', 'case when not label then weight end'),
        ] %}
            coalesce(sum(items * {{ amount }}), 0e0) / copies as unit_{{ column }},
        {% endfor %}
        sum(unreached_p) as unreached_p
    from cells
    group by
        {{ key }},
        cluster,
        {% for column in ['label', 'value'] %}
            case when cluster is null then {{ column }} end,
        {% endfor %}
        case when cluster is null then weight end
),

sums as (
    select
        {{ key }},
        {{ total('case when unit_violations + unit_clean > 0 then copies else 0 end') }} as units,
        cast(round(sum(copies * unit_size)) as bigint) as reached,
        sum(unreached_p) as unreached_p,
        {% for class in ['violations', 'clean'] %}
            sum(copies * unit_{{ class }}) as {{ class }},
            {{ ratio('sum(copies * power(unit_' ~ class ~ ', 2))', 'sum(copies * unit_' ~ class ~ ')') }}
                as {{ class }}_unit,
        {% endfor %}
        sum(copies * power(unit_total, 2)) as total_squares,
        sum(copies * unit_total * unit_size) as products,
        sum(copies * power(unit_size, 2)) as size_squares
    from units
    group by {{ key }}
),

spreads as (
    select
        sums.*,
        populations.items,
        populations.labelled,
        populations.items - sums.reached as unreached,
        {{ ratio('sums.violations', 'sums.violations + sums.clean') }} as rate,
        greatest(sums.total_squares - 2 * rate * sums.products + power(rate, 2) * sums.size_squares, 0)
        * {{ ratio('sums.units', 'sums.units - 1') }}
        * power({{ t_critical('greatest(sums.units - 1e0, 1)') }} / {{ z_critical() }}, 2) as spread
    from sums
    inner join {{ ref('int_populations') }} as populations on {{ same('sums', 'populations', key) }}
),

-- Each end is that of a beta distribution with the same mean and spread, once half a unit that was not seen is added.
{% for class, other in [('violations', 'clean'), ('clean', 'violations')] %}
    {{ class }}_moments as (
        select
            {{ key }},
            {{ class }} + {{ other }}_unit / 2 as hits,
            hits + {{ other }} as trials,
            (spread + power({{ other }}_unit * {{ other }} / trials, 2) / 2) * trials / (hits * {{ other }}) as effect,
            greatest(hits / effect - 1, 0) as errors,
            errors + {{ other }} / effect as size
        from spreads
        where {{ other }} > 0
    ),

    most_{{ class }} as (
        select
            {{ key }},
            {{ upper_bound('errors', 'size', '0.025e0', z_critical()) }} as share
        from {{ class }}_moments
    ),
{% endfor %}

-- Items that no label stands for could all be clean, or all be violations.
ends as (
    select
        spreads.*,
        {{ has_enough_units('spreads.units') }} as has_interval,
        (1 - coalesce(most_clean.share, 1)) * spreads.reached / spreads.items as low,
        (coalesce(most_violations.share, 1) * spreads.reached + spreads.unreached) / spreads.items as high,
        -- What is left of the variance when every item has a label, and what a half of the width would have.
        spreads.rate * (1 - spreads.rate) / spreads.items as least_variance,
        power((high - low) / (4 * {{ z_critical() }}), 2) as halved_variance,
        {{ ratio('halved_variance - least_variance', '4 * halved_variance - least_variance') }} as kept
    from spreads
    left join most_violations on {{ same('spreads', 'most_violations', key) }}
    left join most_clean on {{ same('spreads', 'most_clean', key) }}
)

select
    {{ key }},
    items,
    labelled,
    unreached,
    units,
    case when {{ is_well_reached('unreached', 'items') }} then (rate * reached + unreached_p) / items end as rate,
    case when has_interval then low end as ci_low,
    case when has_interval then high end as ci_high,
    case
        when labelled < items and has_interval and {{ is_well_reached('unreached', 'items') }}
            and halved_variance > least_variance
            then cast(ceil(1 / (kept * (1e0 / labelled - 1e0 / items) + 1e0 / items) - 1e-6) as bigint) - labelled
    end as labels_to_halve
from ends
