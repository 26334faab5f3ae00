with

counts as (
    select
        series.*,
        thresholds.risk,
        thresholds.p,
        {% for errors in ['missed', 'false_blocks'] %}
            {% for suffix in ['', '_mass', '_unreached', '_squares', '_products', '_weight'] %}
                thresholds.{{ errors }}{{ suffix }},
            {% endfor %}
        {% endfor %}
        thresholds.allowed,
        thresholds.blocked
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
