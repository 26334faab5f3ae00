with

counts as (
    select
        series.*,
        thresholds.risk,
        thresholds.p,
        thresholds.allowed,
        thresholds.blocked,
        thresholds.missed,
        thresholds.missed_squares,
        thresholds.missed_products,
        thresholds.false_blocks,
        thresholds.false_blocks_squares,
        thresholds.false_blocks_products
    from {{ ref('int_threshold_counts') }} as thresholds
    inner join {{ ref('int_item_series') }} as series on thresholds.series_key = series.series_key
),

bounded as (
    {{ with_error_bounds('counts') }}
)

select
    series_key,
    cast(row_number() over (partition by series_key order by risk) as int) as place,
    {{ oriented('risk', 'is_high_safe') }} as threshold,
    p as p_threshold,
    allowed,
    missed,
    missed_rate,
    missed_upper_95,
    blocked,
    false_blocks,
    false_block_rate,
    false_block_upper_95
from bounded
