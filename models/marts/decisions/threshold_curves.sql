{{ keep_by('series_key', 'int_series_sources') }}

with

counts as (
    select
        series.*,
        thresholds.risk,
        {% for errors, class in [('missed', 'violations'), ('false_blocks', 'clean')] %}
            {% for suffix in ['', '_mass', '_unreached', '_squares', '_products', '_weight'] %}
                thresholds.{{ errors }}{{ suffix }},
            {% endfor %}
            -- A lost row weighs 1. A lost line of labels weighs what the other labels do.
            thresholds.{{ errors }}_lost + series.unscored_lost_{{ class }}
            + series.lost_labels * coalesce(thresholds.{{ errors }}_weight, 1) as {{ errors }}_left_out,
        {% endfor %}
        thresholds.allowed,
        thresholds.blocked
    from {{ due('int_threshold_counts') }} as thresholds
    inner join {{ ref('int_item_series') }} as series on thresholds.series_key = series.series_key
),

bounded as (
    {{ with_error_bounds('counts') }}
)

select
    {{ series_columns() }},
    cast(row_number() over (partition by series_key order by risk) as int) as place,
    {{ oriented('risk', 'is_high_safe') }} as threshold,
    {{ risk_as_probability('risk', 'scale', 'is_high_safe') }} as p_threshold,
    items,
    violations,
    clean,
    allowed,
    {{ ratio('allowed', 'items') }} as allowed_rate,
    missed,
    missed_rate,
    missed_upper_95,
    blocked,
    {{ ratio('blocked', 'items') }} as blocked_rate,
    false_blocks,
    false_block_rate,
    false_block_upper_95
from bounded
