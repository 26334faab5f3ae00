{{ keep_by('series_key', 'int_series_sources') }}

{% set under = {
    'allowed': 'items', 'missed': 'violations', 'missed_mass': 'violations_mass', 'missed_lost': 'lost_violations',
    'allowed_mass': 'mass', 'allowed_weights': 'squared_weights',
} %}
{% set over = {
    'blocked': 'items', 'false_blocks': 'clean', 'false_blocks_mass': 'clean_mass', 'false_blocks_lost': 'lost_clean',
    'blocked_mass': 'mass', 'blocked_weights': 'squared_weights',
} %}
{% for suffix in ['_squares', '_products', '_unreached', '_reached', '_weights'] %}
    {% do under.update({'missed' ~ suffix: 'missed' ~ suffix}) %}
    {% do over.update({'false_blocks' ~ suffix: 'false_blocks' ~ suffix}) %}
{% endfor %}

with

cells as (
    select
        series_key,
        sum(violations_mass + clean_mass) as mass,
        {% for amount in (under.values() | list + over.values() | list) | unique if amount != 'mass' %}
            sum({{ amount }}) as {{ amount }},
        {% endfor %}
        min(lowest_risk) as lowest_risk,
        max(highest_risk) as highest_risk
    from {{ due('int_score_curve') }}
    group by series_key, cell
),

-- There is a gap over each cell, and one under the lowest. A threshold in it allows all below and blocks all above.
gaps as (
    select
        series_key,
        {% for name, amount in under.items() %}
            sum({{ amount }}) over up_to as {{ name }},
        {% endfor %}
        {% for name, amount in over.items() %}
            coalesce(sum({{ amount }}) over higher, 0) as {{ name }},
        {% endfor %}
        highest_risk as below,
        lead(lowest_risk) over (partition by series_key order by lowest_risk) as above
    from cells
    window
        up_to as (partition by series_key order by lowest_risk rows unbounded preceding),
        higher as (partition by series_key order by lowest_risk desc rows between unbounded preceding and 1 preceding)

    union all

    select
        series_key,
        {% for name in under %}
            0 as {{ name }},
        {% endfor %}
        {% for name, amount in over.items() %}
            sum({{ amount }}) as {{ name }},
        {% endfor %}
        null as below,
        min(lowest_risk) as above
    from cells
    group by series_key
),

-- The outer gaps reach to the ends of the scale. Where a score lies at an end, they reach just past it.
closed as (
    select
        gaps.*,
        {{ scale_width('series.scale') }} as width,
        case when series.is_high_safe then -width else 0 * width end as low_end,
        low_end + width as high_end,
        coalesce(
            gaps.below,
            case when gaps.above - low_end > width * 1e-6 then low_end else low_end - width / 500 end,
            gaps.above - 2
        ) as low,
        coalesce(
            gaps.above,
            case when high_end - gaps.below > width * 1e-6 then high_end else high_end + width / 500 end,
            gaps.below + 2
        ) as high
    from gaps
    inner join {{ ref('int_series') }} as series on gaps.series_key = series.series_key
),

-- The threshold is the grid's number nearest to the middle of the gap. A narrower gap takes more digits.
candidates as (
    select
        *,
        ({{ clip('low', '-1e9', '1e9') }} + {{ clip('high', '-1e9', '1e9') }}) / 2 as middle,
        {{ grid_fineness('middle', 'width') }} as fineness,
        greatest(power(10, ceil(-log10(greatest(high - low, 1e-200) / 2))), fineness) as gap_fineness
    from closed
),

rounded as (
    select
        *,
        {{ rounded('middle', 'fineness') }} as on_grid,
        {{ rounded('middle', 'gap_fineness') }} as off_grid
    from candidates
),

thresholds as (
    select
        *,
        case
            when {{ separates('on_grid', 'low', 'high') }} then on_grid
            when {{ separates('off_grid', 'low', 'high') }} then off_grid
        end + 0e0 as risk,
        floor(100 * {{ ratio('allowed', 'allowed + blocked') }}) as percentile,
        {{ rank_stop('missed + missed_lost') }} as missed_stop,
        {{ rank_stop('false_blocks + false_blocks_lost') }} as false_blocks_stop
    from rounded
),

-- Kept are each percentile, and for chosen counts of errors the thresholds that decide the most with so few.
kept as (
    select * from thresholds
    where risk is not null
    window rising as (partition by series_key order by risk)
    qualify
        (percentile is distinct from lag(percentile) over rising)
        or (missed_stop is distinct from lead(missed_stop) over rising)
        or (false_blocks_stop is distinct from lag(false_blocks_stop) over rising)
)

-- An error that was not seen would weigh what a label does on its side of the threshold. The labels there tell that,
-- and so do the levels there. The higher of the two counts.
select
    series_key,
    {% for count in ['allowed', 'missed', 'blocked', 'false_blocks'] %}
        cast({{ count }} as bigint) as {{ count }},
    {% endfor %}
    {% for errors, side in [('missed', 'allowed'), ('false_blocks', 'blocked')] %}
        {% for suffix in ['_mass', '_unreached', '_squares', '_products', '_lost'] %}
            {{ errors }}{{ suffix }},
        {% endfor %}
        coalesce(
            greatest(
                {{ ratio(side ~ '_weights', side ~ '_mass') }}, {{ ratio(errors ~ '_weights', errors ~ '_reached') }}
            ),
            {{ ratio('allowed_weights + blocked_weights', 'allowed_mass + blocked_mass') }}
        ) as {{ errors }}_weight,
    {% endfor %}
    risk
from kept
