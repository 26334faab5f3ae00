select
    {{ series_columns('series') }},
    thresholds.place,
    thresholds.threshold,
    thresholds.p_threshold,
    series.items,
    series.violations,
    series.clean,
    thresholds.allowed,
    {{ ratio('thresholds.allowed', 'series.items') }} as allowed_rate,
    thresholds.missed,
    thresholds.missed_rate,
    thresholds.missed_upper_95,
    thresholds.blocked,
    {{ ratio('thresholds.blocked', 'series.items') }} as blocked_rate,
    thresholds.false_blocks,
    thresholds.false_block_rate,
    thresholds.false_block_upper_95
from {{ ref('int_thresholds') }} as thresholds
inner join {{ ref('int_item_series') }} as series on thresholds.series_key = series.series_key
order by series.series_key, thresholds.place
