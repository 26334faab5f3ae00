with

-- What each score would allow and block, as a threshold. Its own items would go to a person.
levels as (
    select
        levels.*,
        levels.items_up_to - levels.items as allowed,
        levels.violations_up_to - levels.violations as missed,
        totals.items as answered,
        totals.items - levels.items_up_to as blocked,
        totals.clean - levels.clean_up_to as false_blocks,
        totals.false_blocks_squares - levels.false_blocks_squares_up_to as false_blocks_squares_over,
        totals.false_blocks_products - levels.false_blocks_products_up_to as false_blocks_products_over
    from {{ ref('int_score_levels') }} as levels
    inner join {{ ref('int_score_totals') }} as totals on levels.series_key = totals.series_key
),

-- Kept are each percentile, and the scores at chosen ranks: of violations from below, and of clean items from above.
kept as (
    select
        *,
        {{ rank_stop('false_blocks + clean') }} > {{ rank_stop('false_blocks') }} as is_clean_stop
    from levels
    where {{ rank_stop('false_blocks + clean') }} > {{ rank_stop('false_blocks') }}
        or {{ rank_stop('missed + violations') }} > {{ rank_stop('missed') }}
        or floor(100e0 * items_up_to / answered) > floor(100e0 * allowed / answered)
),

-- A threshold between two scores sends nothing to a person. It has as few digits as will do.
gaps as (
    select
        *,
        power(10, greatest(ceil(-log10(greatest(next_risk - risk, 1e-200) / 2)), 0)) as fineness,
        floor((risk + next_risk) / 2 * fineness + 0.5e0) / fineness as middle
    from kept
    where is_clean_stop and abs(risk) < 1e9 and abs(next_risk) < 1e9
)

select
    series_key,
    risk,
    p,
    allowed,
    missed,
    missed_squares_up_to - missed_squares as missed_squares,
    missed_products_up_to - missed_products as missed_products,
    blocked,
    false_blocks,
    false_blocks_squares_over as false_blocks_squares,
    false_blocks_products_over as false_blocks_products
from kept

union all

select
    series_key,
    middle as risk,
    case when risk = p and next_risk = next_p then middle else (p + next_p) / 2 end as p,
    items_up_to as allowed,
    violations_up_to as missed,
    missed_squares_up_to as missed_squares,
    missed_products_up_to as missed_products,
    blocked,
    false_blocks,
    false_blocks_squares_over as false_blocks_squares,
    false_blocks_products_over as false_blocks_products
from gaps
where middle > gaps.risk and middle < gaps.next_risk
