with

series as (
    select * from {{ ref('int_item_series') }}
),

rankings as (
    select
        *,
        violations_mass * clean_mass / power(violations_mass + clean_mass, 2) as uncertainty
    from {{ ref('int_rankings') }}
),

steps as (
    select * from {{ ref('int_isotonic_steps') }}
),

fits as (
    select
        series_key,
        sum(items * fitted_p * (1 - fitted_p)) / sum(items) as brier
    from steps
    where fitted_to = 'all'
    group by series_key
),

-- Bin the two halves separately. If they were pooled, what one fit overstates the other would understate, and the gaps
-- would cancel.
unseen_bins as (
    select
        series_key,
        fitted_to,
        {{ calibration_bin('fitted_p') }} as bin,
        sum(unseen_items) as items,
        abs(sum(unseen_violations - unseen_items * fitted_p)) as gap,
        sum(
            unseen_violations * {{ squared_error('fitted_p', 'true') }}
            + (unseen_items - unseen_violations) * {{ squared_error('fitted_p', 'false') }}
        ) as squared_error
    from steps
    where fitted_to != 'all'
    group by all
),

unseen as (
    select
        series_key,
        {{ ratio('sum(squared_error)', 'sum(items)') }} as brier,
        {{ ratio('sum(gap)', 'sum(items)') }} as ece
    from unseen_bins
    group by series_key
),

figures as (
    select
        rankings.*,
        rankings.brier - fits.brier as miscalibration,
        rankings.uncertainty - fits.brier as discrimination,
        unseen.brier as recalibrated_brier,
        unseen.ece as recalibrated_ece
    from rankings
    left join fits on rankings.series_key = fits.series_key
    left join unseen on rankings.series_key = unseen.series_key
)

select
    {{ series_columns('series') }},
    series.is_simulated,
    series.is_estimated,
    series.unreached,
    coalesce(rankings.violations + rankings.clean, 0) as n,
    coalesce(rankings.violations, 0) as violations,
    coalesce(rankings.units, 0) as units,
    figures.auroc,
    figures.auroc_ci_low,
    figures.auroc_ci_high,
    figures.average_precision,
    {{ if_probable('figures.brier', 'series.scale') }} as brier,
    {{ if_probable('figures.miscalibration', 'series.scale') }} as miscalibration,
    figures.discrimination,
    figures.uncertainty,
    figures.recalibrated_brier,
    figures.recalibrated_ece
from series
left join rankings on series.series_key = rankings.series_key
left join figures on series.series_key = figures.series_key and series.is_well_reached
order by {{ series_order('series') }}
