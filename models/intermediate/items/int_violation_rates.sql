{{ keep_by('series_key', 'int_series_sources') }}

{% set key = 'series_key, population' %}

with

strata as (
    select * from {{ due('int_strata') }}
    where population != 'checks'
),

scores as (
    select
        scores.series_key,
        scores.rule_group,
        scores.day,
        scores.is_proposal,
        scores.is_let_through,
        concat(scores.part, scores.period) as part,
        scores.level,
        {{ unit_in_series('scores') }} as unit,
        scores.copies,
        scores.label,
        sum(scores.items) as items
    from ({{ by_series(ref('int_labelled_scores'), has_periods=true) }}) as scores
    where scores.slice is null and scores.label is not null
    group by all
),

members as (
    {% for population, is_member in populations() %}
        select
            *,
            {{ population }} as population
        from scores
        where {{ is_member }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- For the variance, an item's value is its stratum's rate, plus its label's residual scaled up for all the items that
-- the label represents.
labelled as (
    select
        members.*,
        strata.weight,
        case
            when strata.stratum_labels = 1 then strata.stratum_rate
            else
                strata.stratum_rate
                + ({{ outcome('members.label') }} - strata.stratum_rate)
                * (1 + (strata.weight - 1) * sqrt(strata.stratum_labels / (strata.stratum_labels - 1e0)))
        end as value,
        {{ ratio(
            'sum(case when members.label then members.items * strata.weight else 0 end) over whole',
            'sum(members.items * strata.weight) over whole'
        ) }} as rate
    from members
    inner join strata on {{ same('members', 'strata', key ~ ', part, level') }}
    window whole as (partition by members.series_key, members.population)
),

units as (
    select
        {{ key }},
        rate,
        copies,
        sum(case when label then items * weight else 0 end) as violations,
        sum(case when label then 0 else items * weight end) as clean,
        sum(items * power(value - rate, 2)) as squares,
        sum(items * weight * ({{ outcome('label') }} - rate)) as residual,
        sum(items * power(weight * ({{ outcome('label') }} - rate), 2)) as residual_squares
    from labelled
    group by {{ key }}, rate, unit, copies
),

label_sums as (
    select
        {{ key }},
        rate,
        {{ total('copies') }} as units,
        {% for class in ['violations', 'clean'] %}
            sum({{ class }}) as {{ class }},
            {{ typical_unit(class) }} as {{ class }}_unit,
        {% endfor %}
        sum(squares) as squares,
        -- Labels in the same unit estimate the covariance between that unit's items.
        greatest({{ unit_products('residual', 'residual') }} - sum(residual_squares), 0) as covariance
    from units
    group by {{ key }}, rate
),

item_sums as (
    select
        strata.series_key,
        strata.population,
        {{ total('strata.items') }} as items,
        {{ total('strata.labels') }} as labelled,
        {{ total('case when strata.weight is null then strata.items else 0 end') }} as unreached,
        sum(case when strata.weight is null then strata.sum_p else 0 end) as unreached_p,
        sum((strata.items - strata.labels) * power(strata.stratum_rate - label_sums.rate, 2)) as squares
    from strata
    left join label_sums on {{ same('strata', 'label_sums', key) }}
    group by strata.series_key, strata.population
),

spreads as (
    select
        item_sums.series_key,
        item_sums.population,
        item_sums.items,
        item_sums.labelled,
        item_sums.unreached,
        item_sums.unreached_p,
        item_sums.items - item_sums.unreached as reached,
        coalesce(label_sums.units, 0) as units,
        label_sums.rate,
        label_sums.violations,
        label_sums.violations_unit,
        label_sums.clean,
        label_sums.clean_unit,
        (item_sums.squares + label_sums.squares + label_sums.covariance)
        * {{ ratio('label_sums.units', 'label_sums.units - 1') }}
        * power({{ t_critical('greatest(label_sums.units - 1e0, 1)') }} / {{ z_critical() }}, 2) as spread
    from item_sums
    left join label_sums on {{ same('item_sums', 'label_sums', key) }}
),

-- Take each end of the interval from a beta distribution with the same mean and variance, after adding half of an
-- unobserved unit.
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

-- Items that no label represents could all be clean, or all be violations.
ends as (
    select
        spreads.*,
        {{ has_enough_units('spreads.units') }} as has_interval,
        (1 - coalesce(most_clean.share, 1)) * spreads.reached / spreads.items as low,
        (coalesce(most_violations.share, 1) * spreads.reached + spreads.unreached) / spreads.items as high,
        -- For labels_to_halve: the variance if every item had a label, and the variance of an interval half as wide.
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
