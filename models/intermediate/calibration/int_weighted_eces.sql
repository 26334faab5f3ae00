with

reach as (
    select
        series_key,
        sum(items) as checks,
        sum(case when weight is null then items else 0 end) as unreached
    from {{ ref('int_weighted_members') }}
    where population = 'checks'
    group by series_key
),

eces as (
    select
        intervals.*,
        {{ is_well_reached('reach.unreached', 'reach.checks') }} as is_well_reached,
        {{ ratio('reach.unreached', 'reach.checks') }} as unknown
    from {{ ref('int_calibration_intervals') }} as intervals
    inner join reach on intervals.series_key = reach.series_key
    where intervals.is_weighted and intervals.metric = 'ece'
)

-- A check that no label stands for can add up to 1 to the sum of the gaps, or take as much from it.
select
    series_key,
    units,
    case when is_well_reached then greatest(estimate, 0) end as ece,
    {{ clip('(1 - unknown) * ci_low - unknown', 0, 1) }} as ci_low,
    (1 - unknown) * ci_high + unknown as ci_high
from eces
