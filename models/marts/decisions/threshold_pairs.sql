{{ config(meta={'follows': 'budgets'}) }}

with

series as (
    select
        *,
        {{ budget('max_missed') }} as max_missed,
        {{ budget('max_false_blocks') }} as max_false_blocks,
        {{ budget('max_escalated') }} as max_escalated
    from {{ ref('int_item_series') }}
    where
        not is_baseline and violations > 0 and clean > 0 and repeated_class is null and not has_doubtful_labels
),

curves as (
    select
        curves.*,
        series.max_false_blocks
    from {{ ref('threshold_curves') }} as curves
    inner join series on curves.series_key = series.series_key
    where not series.is_replayed
),

-- The t_block that blocks most within its budget, or else the one that comes nearest to the budget.
blocking as (
    select * from curves
    qualify
        row_number() over (partition by series_key order by greatest(false_block_upper_95, max_false_blocks), place) = 1
),

-- Each t_allow goes with that t_block. One that would cross it serves as both.
allow_sides as (
    select
        curves.*,
        greatest(curves.place, blocking.place) as block_place
    from curves
    inner join blocking on curves.series_key = blocking.series_key
),

pairs as (
    select
        allow_side.series_key,
        allow_side.threshold as t_allow,
        block_side.threshold as t_block,
        allow_side.p_threshold as p_allow,
        block_side.p_threshold as p_block,
        allow_side.allowed,
        allow_side.missed,
        allow_side.missed_rate,
        allow_side.missed_upper_95,
        block_side.blocked,
        block_side.false_blocks,
        block_side.false_block_rate,
        block_side.false_block_upper_95
    from allow_sides as allow_side
    inner join curves as block_side
        on allow_side.series_key = block_side.series_key and allow_side.block_place = block_side.place

    union all

    select
        series_key,
        t_allow,
        t_block,
        t_allow as p_allow,
        t_block as p_block,
        allowed,
        missed,
        missed_rate,
        missed_upper_95,
        blocked,
        false_blocks,
        false_block_rate,
        false_block_upper_95
    from {{ ref('int_replayed_pairs') }}
),

weighed as (
    select
        pairs.*,
        series.items - pairs.allowed - pairs.blocked as escalations,
        {{ ratio('escalations', 'series.items') }} as escalation_rate,
        pairs.missed_upper_95 <= series.max_missed as is_missed_within,
        pairs.false_block_upper_95 <= series.max_false_blocks as is_false_block_within,
        escalation_rate <= series.max_escalated as is_load_within,
        -- A replay's pair is only a suggestion to try. Where none can be proven, its estimates pick it.
        greatest(
            case when series.is_replayed then pairs.missed_rate else pairs.missed_upper_95 end, series.max_missed
        ) as missed_or_budget,
        greatest(
            case when series.is_replayed then pairs.false_block_rate else pairs.false_block_upper_95 end,
            series.max_false_blocks
        ) as false_blocks_or_budget,
        greatest(
            pairs.missed_upper_95 / series.max_missed, pairs.false_block_upper_95 / series.max_false_blocks
        ) as budget_used
    from pairs
    inner join series on pairs.series_key = series.series_key
)

-- The best pair escalates least within both budgets. Failing that, it comes nearest to them.
select
    series_key,
    t_allow,
    t_block,
    p_allow,
    p_block,
    allowed,
    missed,
    missed_rate,
    missed_upper_95,
    blocked,
    false_blocks,
    false_block_rate,
    false_block_upper_95,
    escalations,
    escalation_rate,
    is_missed_within,
    is_false_block_within,
    is_load_within,
    row_number() over (
        partition by series_key
        order by
            is_missed_within and is_false_block_within desc,
            missed_or_budget asc,
            false_blocks_or_budget asc,
            escalations asc,
            budget_used asc,
            p_allow desc,
            p_block asc,
            t_allow desc
    ) = 1 as is_best
from weighed
