{{ keep_by('series_key', 'int_series_sources') }}

with

curve as (
    select
        *,
        sum(violations_mass) over whole as all_violations,
        sum(clean_mass) over whole as all_clean
    from {{ due('int_score_curve') }}
    where violations + clean > 0
    window whole as (partition by series_key)
),

{% set flagged_violations = 'all_violations - violations_mass_up_to + violations_mass' %}
{% set flagged_clean = 'all_clean - clean_mass_up_to + clean_mass' %}
{% set precision = ratio(flagged_violations, flagged_violations ~ ' + ' ~ flagged_clean) %}

totals as (
    select
        series_key,
        {{ total('violations') }} as violations,
        {{ total('clean') }} as clean,
        sum(squared_error) / (all_violations + all_clean) as brier,
        -- Average, over the violations, the precision of flagging every item that scores at least as high.
        case
            when all_clean > 0 then sum({{ ratio('violations_mass', 'all_violations') }} * {{ precision }})
        end as average_precision,
        all_violations as violations_mass,
        all_clean as clean_mass
    from curve
    group by series_key, all_violations, all_clean
),

classes as (
    {% for label, class in [('true', 'violations'), ('false', 'clean')] %}
        select
            series_key,
            ranked_at as risk,
            {{ label }} as label,
            {{ class }}_mass as items
        from curve
        where {{ class }} > 0
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    {{ with_auroc('classes', 'series_key') }}
),

units as (
    select
        scores.series_key,
        scores.copies,
        max(ranked.auroc) as auroc,
        sum(scores.mass * ranked.auroc_influence) as influence,
        bool_or(scores.label) as has_violation,
        bool_or(not scores.label) as has_clean
    from {{ due('int_weighted_scores') }} as scores
    inner join ranked on {{ same('scores', 'ranked', 'series_key, label') }} and scores.ranked_at = ranked.risk
    where scores.slice is null
    group by scores.series_key, scores.unit, scores.copies
),

sums as (
    select
        series_key,
        max(auroc) as estimate,
        {{ total('copies') }} as all_units,
        -- The sample size of an AUROC is that of its rarer class.
        least(
            sum(case when has_violation then copies else 0 end), sum(case when has_clean then copies else 0 end)
        ) as units,
        {{ unit_products('influence', 'influence') }} as squares,
        {{ unit_products('influence', 'influence * influence / copies') }} as third_moment
    from units
    group by series_key
),

moments as (
    select
        totals.*,
        sums.estimate,
        sums.all_units,
        sums.units,
        least(totals.violations, totals.clean) as size,
        sums.units - 1e0 as df,
        {{ ratio('sums.units', 'greatest(sums.units - 1, 0)') }} * sums.squares as variance,
        sums.third_moment
    from sums
    inner join totals on sums.series_key = totals.series_key
),

ends as (
    {{ with_interval('moments', 0, 1) }}
)

select
    ends.series_key,
    ends.violations,
    ends.clean,
    ends.violations_mass,
    ends.clean_mass,
    ends.all_units as units,
    ends.brier,
    ends.average_precision,
    ends.estimate as auroc,
    {{ interval_of('auroc', 'ends') }}
from ends
