{{ keep_by('series_key', 'int_series_sources') }}

{% set key = 'series_key, is_weighted' %}

with

cells as (
    select * from {{ due('int_calibration_cells') }}
    where bin is not null
),

bins as (
    select * from {{ due('int_calibration_bins') }}
),

unit_bins as (
    select
        {{ key }},
        bin,
        unit,
        copies,
        sum(checks) as size,
        sum(positives - sum_p) as total,
        sum(sum_squared_error) as squared_error
    from cells
    group by {{ key }}, bin, unit, copies
),

-- With the sign of each bin's gap held fixed, ECE is a mean over checks, like the Brier score.
units as (
    select
        unit_bins.series_key,
        unit_bins.is_weighted,
        unit_bins.copies,
        sum(unit_bins.size) as size,
        sum(unit_bins.squared_error) as brier,
        sum({{ sign_beyond_rounding('bins.observed - bins.mean_p') }} * unit_bins.total) as ece
    from unit_bins
    inner join bins on {{ same('unit_bins', 'bins', key ~ ', bin') }}
    group by unit_bins.series_key, unit_bins.is_weighted, unit_bins.unit, unit_bins.copies
),

scores as (
    {% for metric in ['ece', 'brier'] %}
        select
            {{ key }},
            '{{ metric }}' as metric,
            {{ metric }} as total,
            size,
            copies
        from units
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

moments as (
    {{ ratio_moments('scores', key ~ ', metric') }}
),

intervals as (
    {{ with_interval('moments', 0, 1) }}
),

bin_moments as (
    {{ ratio_moments('unit_bins', key ~ ', bin') }}
),

-- A small bin's labels can all be equal, so give it at least the variance that a calibrated judge would have.
bin_gaps as (
    select
        bins.series_key,
        bins.is_weighted,
        bins.count,
        abs(bin_moments.estimate) as gap,
        sqrt(greatest(bin_moments.variance, bins.mean_p * (1 - bins.mean_p) / bins.count)) as standard_error
    from bins
    inner join bin_moments on {{ same('bins', 'bin_moments', key ~ ', bin') }}
),

-- ECE is biased upward: noise alone gives each bin a gap of sqrt(2 / pi) standard errors on average.
noise as (
    select
        {{ key }},
        'ece' as metric,
        sqrt(2 / pi()) * sum(case when gap <= 2 * standard_error then count * standard_error else 0 end)
        / sum(count) as bias
    from bin_gaps
    group by {{ key }}
),

-- Each check that no label represents could raise or lower the sum of the gaps by up to 1.
reach as (
    select
        series_key,
        true as is_weighted,
        {{ is_well_reached('sum(case when weight is null then items else 0 end)', 'sum(items)') }} as is_well_reached,
        {{ ratio('sum(case when weight is null then items else 0 end)', 'sum(items)') }} as unknown
    from {{ due('int_strata') }}
    where population = 'checks'
    group by series_key
),

ends as (
    select
        intervals.*,
        {{ clip('intervals.ci_low - coalesce(noise.bias, 0)', 0, 1) }} as unbiased_low,
        coalesce(reach.is_well_reached, true) as is_well_reached,
        coalesce(reach.unknown, 0) as unknown
    from intervals
    left join noise on {{ same('intervals', 'noise', key ~ ', metric') }}
    left join reach on {{ same('intervals', 'reach', key) }}
)

select
    {{ key }},
    metric,
    units,
    case when is_well_reached then greatest(estimate, 0) end as estimate,
    {{ clip('(1 - unknown) * unbiased_low - unknown', 0, 1) }} as ci_low,
    (1 - unknown) * ci_high + unknown as ci_high
from ends
