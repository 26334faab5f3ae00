{% set key = 'series_key, is_weighted' %}

with

cells as (
    select * from {{ ref('int_scored_cells') }}
),

bins as (
    select * from {{ ref('int_calibration_bins') }}
),

unit_bins as (
    select
        {{ key }},
        bin,
        unit,
        sum(checks) as size,
        sum(positives - sum_p) as total,
        sum(sum_squared_error) as squared_error
    from cells
    group by {{ key }}, bin, unit
),

-- With the sign of each bin's gap held fixed, ECE is a mean over checks, like the Brier score.
units as (
    select
        unit_bins.series_key,
        unit_bins.is_weighted,
        sum(unit_bins.size) as size,
        sum(unit_bins.squared_error) as brier,
        sum({{ sign_beyond_rounding('bins.observed - bins.mean_p') }} * unit_bins.total) as ece
    from unit_bins
    inner join bins on {{ same('unit_bins', 'bins', key ~ ', bin') }}
    group by unit_bins.series_key, unit_bins.is_weighted, unit_bins.unit
),

scores as (
    {% for metric in ['ece', 'brier'] %}
        select
            {{ key }},
            '{{ metric }}' as metric,
            {{ metric }} as total,
            size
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

-- A small bin's labels can be all alike, so its variance is at least that of a calibrated judge.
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

-- Noise alone gives a bin a gap, of sqrt(2 / pi) standard errors on average, which ECE adds up.
noise as (
    select
        {{ key }},
        'ece' as metric,
        sqrt(2 / pi()) * sum(case when gap <= 2 * standard_error then count * standard_error else 0 end)
        / sum(count) as bias
    from bin_gaps
    group by {{ key }}
)

select
    intervals.series_key,
    intervals.is_weighted,
    intervals.metric,
    intervals.units,
    intervals.estimate,
    {{ clip('intervals.ci_low - coalesce(noise.bias, 0)', 0, 1) }} as ci_low,
    intervals.ci_high
from intervals
left join noise on {{ same('intervals', 'noise', key ~ ', metric') }}
