{{ keep_by('series_key', 'int_series_sources') }}

{% set under = ['allowed', 'allowed_mass', 'allowed_weights'] %}
{% set over = ['blocked', 'blocked_mass', 'blocked_weights'] %}
{% for suffix in ['', '_mass', '_squares', '_products'] %}
    {% do under.extend(['missed' ~ suffix, 'passed' ~ suffix]) %}
    {% do over.append('false_blocks' ~ suffix) %}
{% endfor %}
{% set seen = under + over %}
{% for suffix in ['_unreached', '_reached', '_weights', '_lost'] %}
    {% do under.append('missed' ~ suffix) %}
    {% do over.append('false_blocks' ~ suffix) %}
{% endfor %}

with

cells as (
    select
        coalesce(seen.series_key, unseen.series_key) as series_key,
        {% for amount in under + over %}
            coalesce({{ 'seen' if amount in seen else 'unseen' }}.{{ amount }}, 0) as {{ amount }},
        {% endfor %}
        least(seen.lowest_risk, unseen.lowest_risk) as lowest_risk,
        greatest(seen.highest_risk, unseen.highest_risk) as highest_risk
    from {{ due('int_threshold_cells') }} as seen
    full outer join {{ due('int_unseen_cells') }} as unseen on {{ same('seen', 'unseen', 'series_key, cell') }}
    where coalesce(seen.cell, unseen.cell) is not null
),

totals as (
    select
        series_key,
        sum(blocked_mass) as all_mass,
        sum(blocked_weights) as all_weights
    from {{ due('int_threshold_cells') }}
    group by series_key
),

-- A threshold can lie in the gap above any cell, or below the lowest. It allows all below it and blocks all above.
gaps as (
    select
        series_key,
        {% for amount in under %}
            sum({{ amount }}) over up_to as {{ amount }},
        {% endfor %}
        {% for amount in over %}
            coalesce(sum({{ amount }}) over higher, 0) as {{ amount }},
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
        {% for amount in under %}
            0 as {{ amount }},
        {% endfor %}
        {% for amount in over %}
            sum({{ amount }}) as {{ amount }},
        {% endfor %}
        null as below,
        min(lowest_risk) as above
    from cells
    group by series_key
),

scaled as (
    select
        gaps.*,
        totals.all_mass,
        totals.all_weights,
        case when series.rules = 0 then series.scale end as scale,  -- Ranks have no ends.
        series.is_high_safe,
        floor(100 * {{ ratio('gaps.allowed', 'gaps.allowed + gaps.blocked') }}) as percentile,
        {{ rank_stop('gaps.missed + gaps.missed_lost') }} as missed_stop,
        {{ rank_stop('gaps.false_blocks + gaps.false_blocks_lost') }} as false_blocks_stop
    from gaps
    inner join totals on gaps.series_key = totals.series_key
    inner join {{ ref('int_series') }} as series on gaps.series_key = series.series_key
),

thresholds as (
    {{ with_thresholds('scaled') }}
),

-- Thin out the thresholds. Keep one per percentile of the items, and for each error count that rank_stop selects, the
-- threshold that allows or blocks the most items with that many errors.
kept as (
    select * from thresholds
    where risk is not null
    window rising as (partition by series_key order by risk)
    qualify
        (percentile is distinct from lag(percentile) over rising)
        or (missed_stop is distinct from lead(missed_stop) over rising)
        or (false_blocks_stop is distinct from lag(false_blocks_stop) over rising)
)

-- Give unobserved errors the mean label weight on that side of the threshold. Estimate that mean both from the labels
-- there and from the levels there, and use the higher.
select
    series_key,
    cast(row_number() over (partition by series_key order by risk) as int) as place,
    {% for count in ['allowed', 'missed', 'passed', 'blocked', 'false_blocks'] %}
        cast({{ count }} as bigint) as {{ count }},
    {% endfor %}
    {% for errors, side in [('missed', 'allowed'), ('false_blocks', 'blocked')] %}
        {% for suffix in ['_mass', '_unreached', '_squares', '_products', '_lost'] %}
            {{ errors }}{{ suffix }},
        {% endfor %}
        {{ side }}_mass,
        coalesce(
            greatest(
                {{ ratio(side ~ '_weights', side ~ '_mass') }}, {{ ratio(errors ~ '_weights', errors ~ '_reached') }}
            ),
            {{ ratio('all_weights', 'all_mass') }}
        ) as {{ errors }}_weight,
    {% endfor %}
    {{ ratio('all_weights - allowed_weights', 'all_mass - allowed_mass') }} as not_allowed_weight,
    passed_mass,
    passed_squares,
    passed_products,
    risk
from kept
