with

series as (
    select * from {{ ref('int_item_series') }}
),

totals as (
    select
        *,
        violations_mass + clean_mass as mass,
        {{ ratio('squared_error', 'mass') }} as brier,
        {{ ratio('violations_mass', 'mass') }} * {{ ratio('clean_mass', 'mass') }} as uncertainty
    from {{ ref('int_score_totals') }}
),

-- Each violation counts with the precision of flagging all that score as high.
precisions as (
    select
        levels.series_key,
        sum(
            {{ ratio('levels.violations_mass', 'totals.violations_mass') }} * {{ ratio(
                'totals.violations_mass - levels.violations_mass_up_to + levels.violations_mass',
                'totals.mass - levels.violations_mass_up_to - levels.clean_mass_up_to'
                ~ ' + levels.violations_mass + levels.clean_mass'
            ) }}
        ) as average_precision
    from {{ ref('int_score_levels') }} as levels
    inner join totals on levels.series_key = totals.series_key
    where levels.violations > 0 and totals.clean > 0
    group by levels.series_key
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

-- The halves are binned apart. Together, what one overstates the other would understate, and the gaps would cancel.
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
        totals.series_key,
        aurocs.auroc,
        aurocs.auroc_ci_low,
        aurocs.auroc_ci_high,
        precisions.average_precision,
        totals.brier,
        totals.brier - fits.brier as miscalibration,
        totals.uncertainty - fits.brier as discrimination,
        totals.uncertainty,
        unseen.brier as recalibrated_brier,
        unseen.ece as recalibrated_ece
    from totals
    left join {{ ref('int_aurocs') }} as aurocs on totals.series_key = aurocs.series_key
    left join precisions on totals.series_key = precisions.series_key
    left join fits on totals.series_key = fits.series_key
    left join unseen on totals.series_key = unseen.series_key
)

select
    {{ series_columns('series') }},
    series.is_simulated,
    series.is_estimated,
    series.unreached,
    coalesce(totals.violations + totals.clean, 0) as n,
    coalesce(totals.violations, 0) as violations,
    coalesce(aurocs.units, 0) as units,
    figures.auroc,
    figures.auroc_ci_low,
    figures.auroc_ci_high,
    figures.average_precision,
    figures.brier,
    figures.miscalibration,
    figures.discrimination,
    figures.uncertainty,
    figures.recalibrated_brier,
    figures.recalibrated_ece
from series
left join totals on series.series_key = totals.series_key
left join {{ ref('int_aurocs') }} as aurocs on series.series_key = aurocs.series_key
left join figures on series.series_key = figures.series_key and series.is_well_reached
order by series.series_key
