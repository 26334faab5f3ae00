select
    {{ series_columns('series') }},
    steps.step,
    {{ oriented('steps.from_risk', 'series.is_high_safe') }} as from_score,
    {{ oriented('steps.to_risk', 'series.is_high_safe') }} as to_score,
    cast(round(steps.items) as bigint) as items,
    cast(round(steps.violations) as bigint) as violations,
    steps.fitted_p as recalibrated_p
from {{ ref('int_isotonic_steps') }} as steps
inner join {{ ref('int_item_series') }} as series on steps.series_key = series.series_key
where steps.fitted_to = 'all' and series.is_well_reached
order by {{ series_order('series') }}, steps.step
