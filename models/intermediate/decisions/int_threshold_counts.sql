{% set allowed_sums = {
    'allowed': 'items', 'missed': 'violations', 'missed_mass': 'violations_mass', 'missed_unreached': 'unreached',
    'missed_squares': 'missed_squares', 'missed_products': 'missed_products',
} %}
{% set summed_from_below = ['unreached', 'weights', 'missed_squares', 'missed_products'] %}
{% set summed_from_above = ['unreached', 'weights', 'false_blocks_squares', 'false_blocks_products'] %}

with

-- What each score would block, as a threshold. Its own items would go to a person.
levels as (
    select
        levels.*,
        totals.items as answered,
        totals.items - levels.items_up_to as blocked,
        totals.clean - levels.clean_up_to as false_blocks,
        totals.clean_mass - levels.clean_mass_up_to as false_blocks_mass
    from {{ ref('int_score_levels') }} as levels
    inner join {{ ref('int_score_totals') }} as totals on levels.series_key = totals.series_key
),

-- Kept are each percentile, and the scores at chosen ranks: of violations from below, and of clean items from above.
-- A stretch is a kept score with those under it that are not.
stretches as (
    select
        series_key,
        {% for amount in (summed_from_below + summed_from_above) | unique %}
            sum({{ amount }}) as {{ amount }},
        {% endfor %}
        min(risk) as first_risk,
        min_by(p, risk) as first_p,
        max(risk) as risk
    from levels
    group by
        series_key,
        floor(100e0 * (items_up_to - items) / answered),
        {{ rank_stop('violations_up_to - violations') }},
        {{ rank_stop('false_blocks + clean') }}
),

sums as (
    select
        {% for amount in summed_from_below %}
            sum({{ amount }}) over up_to as {{ amount }}_up_to,
        {% endfor %}
        {% for amount in summed_from_above %}
            coalesce(sum({{ amount }}) over above, 0) as {{ amount }}_above,
        {% endfor %}
        lead(first_risk) over rising as next_risk,
        lead(first_p) over rising as next_p,
        series_key as kept_key,
        risk as kept_risk
    from stretches
    window
        rising as (partition by series_key order by risk),
        up_to as (partition by series_key order by risk rows unbounded preceding),
        above as (partition by series_key order by risk desc rows between unbounded preceding and 1 preceding)
),

-- An error that was not seen would weigh what a label does on its side of the threshold.
kept as (
    select
        levels.*,
        sums.*,
        {{ ratio('weights_up_to + weights_above', 'answered - unreached_up_to - unreached_above') }} as usual_weight,
        coalesce({{ ratio('weights_up_to', 'items_up_to - unreached_up_to') }}, usual_weight) as missed_weight,
        coalesce({{ ratio('weights_above', 'blocked - unreached_above') }}, usual_weight) as false_blocks_weight,
        {{ rank_stop('false_blocks + clean') }} > {{ rank_stop('false_blocks') }} as is_clean_stop
    from levels
    inner join sums on levels.series_key = sums.kept_key and levels.risk = sums.kept_risk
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
    thresholds.unreached_above as false_blocks_unreached,
    thresholds.false_blocks_squares_above as false_blocks_squares,
    thresholds.false_blocks_products_above as false_blocks_products,
    thresholds.false_blocks_weight
from thresholds
