{% set allowed_sums = {
    'allowed': 'items', 'missed': 'violations', 'missed_mass': 'violations_mass', 'missed_unreached': 'unreached',
    'missed_squares': 'missed_squares', 'missed_products': 'missed_products',
} %}
{% set blocked_sums = {
    'blocked': 'items', 'false_blocks': 'clean', 'false_blocks_mass': 'clean_mass',
    'false_blocks_unreached': 'unreached', 'false_blocks_squares_over': 'false_blocks_squares',
    'false_blocks_products_over': 'false_blocks_products',
} %}

with

-- What each score would block, as a threshold. Its own items would go to a person.
levels as (
    select
        levels.*,
        totals.items as answered,
        {% for name, amount in blocked_sums.items() %}
            totals.{{ amount }} - levels.{{ amount }}_up_to as {{ name }},
        {% endfor %}
        -- An error that was not seen would weigh what a label does on its side of the threshold.
        {{ ratio('totals.weights', 'totals.items - totals.unreached') }} as usual_weight,
        coalesce({{ ratio('levels.weights_up_to', 'levels.items_up_to - levels.unreached_up_to') }}, usual_weight)
            as missed_weight,
        coalesce(
            {{ ratio('totals.weights - levels.weights_up_to', 'blocked - false_blocks_unreached') }}, usual_weight
        ) as false_blocks_weight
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
        or {{ rank_stop('violations_up_to') }} > {{ rank_stop('violations_up_to - violations') }}
        or floor(100e0 * items_up_to / answered) > floor(100e0 * (items_up_to - items) / answered)
),

-- A threshold between two scores sends nothing to a person. It has as few digits as will do.
gaps as (
    select
        *,
        power(10, greatest(ceil(-log10(greatest(next_risk - risk, 1e-200) / 2)), 0)) as fineness,
        floor((risk + next_risk) / 2 * fineness + 0.5e0) / fineness as middle
    from kept
    where is_clean_stop and abs(risk) < 1e9 and abs(next_risk) < 1e9
),

thresholds as (
    select
        *,
        null as fineness,
        null as middle
    from kept

    union all

    select * from gaps
    where middle > gaps.risk and middle < gaps.next_risk
)

select
    thresholds.series_key,
    coalesce(thresholds.middle, thresholds.risk) as risk,
    case
        when thresholds.middle is null then thresholds.p
        when thresholds.risk = thresholds.p and thresholds.next_risk = thresholds.next_p then thresholds.middle
        else (thresholds.p + thresholds.next_p) / 2
    end as p,
    {% for name, amount in allowed_sums.items() %}
        {{ amount }}_up_to - case when thresholds.middle is null then thresholds.{{ amount }} else 0 end as {{ name }},
    {% endfor %}
    thresholds.missed_weight,
    thresholds.blocked,
    thresholds.false_blocks,
    thresholds.false_blocks_mass,
    thresholds.false_blocks_unreached,
    thresholds.false_blocks_squares_over as false_blocks_squares,
    thresholds.false_blocks_products_over as false_blocks_products,
    thresholds.false_blocks_weight
from thresholds
