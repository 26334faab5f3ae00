{% set bin_count = setting('calibration_bins', 'int') %}

with

-- The setting calibration_bins is at most 1,000.
bins as (
    select numbers.bin from range(1000) as numbers (bin)
    where numbers.bin < {{ bin_count }}
),

series as (
    select * from {{ ref('int_series') }}
    where scale is distinct from 'score'
),

filled as (
    select * from {{ ref('int_calibration_bins') }}
    where not is_weighted
),

weighted as (
    select * from {{ ref('int_calibration_bins') }}
    where is_weighted
)

select
    series.scope,
    series.subject as scope_name,
    series.version,
    series.judge,
    series.rule_group,
    cast(bins.bin as int) as bin,
    series.observed_at,
    series.is_current,
    {{ ratio('bins.bin', bin_count) }} as lo,
    {{ ratio('bins.bin + 1', bin_count) }} as hi,
    cast(coalesce(filled.count, 0) as bigint) as count,
    cast(coalesce(filled.positives, 0) as bigint) as positives,
    filled.mean_p,
    filled.observed,
    weighted.mean_p as weighted_mean_p,
    weighted.observed as weighted_observed
from series
cross join bins
left join filled on series.series_key = filled.series_key and bins.bin = filled.bin
left join weighted on series.series_key = weighted.series_key and bins.bin = weighted.bin
order by series.scope, series.subject, series.version, series.judge, series.rule_group, bins.bin
