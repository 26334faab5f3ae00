{{ keep_by('series_key', 'int_series_sources') }}

{#
    Each rule's threshold is fitted to a labelled clean item. The bound already allows for one fitted threshold, so
    count one extra false block for each further rule.
#}
{% set fitted_blocks = 'greatest(series.rules - 1, 0)' %}

with

counts as (
    select
        series.*,
        thresholds.place,
        case when series.rules = 0 then thresholds.risk end as risk,
        {% for errors, class, fitted in [('missed', 'violations', 0), ('false_blocks', 'clean', fitted_blocks)] %}
            {% for suffix in ['', '_mass', '_unreached', '_squares', '_products', '_weight'] %}
                thresholds.{{ errors }}{{ suffix }},
            {% endfor %}
            -- A corrupt row counts as one error. An unreadable line of labels counts with the weight of a label.
            thresholds.{{ errors }}_lost + series.unscored_lost_{{ class }}
            + (series.lost_labels + {{ fitted }}) * coalesce(thresholds.{{ errors }}_weight, 1)
                as {{ errors }}_left_out,
        {% endfor %}
        -- With no queue, every clean item that is not allowed is stopped, an unanswered one too.
        series.clean - thresholds.passed as stopped,
        series.clean_mass - thresholds.passed_mass as stopped_mass,
        series.clean_squares - 2 * thresholds.passed_products + thresholds.passed_squares as stopped_squares,
        series.clean_squares - thresholds.passed_products as stopped_products,
        greatest(thresholds.false_blocks_weight, thresholds.not_allowed_weight) as stopped_weight,
        thresholds.false_blocks_unreached + series.unreached_unanswered as stopped_unreached,
        false_blocks_left_out as stopped_left_out,
        series.violations_mass + series.clean_mass - thresholds.allowed_mass as not_allowed_mass,
        thresholds.allowed,
        thresholds.blocked,
        thresholds.blocked_mass
    from {{ due('int_threshold_counts') }} as thresholds
    inner join {{ ref('int_item_series') }} as series on thresholds.series_key = series.series_key
),

bounded as (
    {{ with_error_bounds('counts', [('stopped', 'clean', 'no_queue_false_block')]) }}
)

select
    {{ series_columns() }},
    place,
    {{ oriented('risk', 'is_high_safe') }} as threshold,
    {{ if_probable(risk_as_probability('risk', 'scale', 'is_high_safe'), 'scale') }} as p_threshold,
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
    false_block_upper_95,
    1 - {{ ratio('false_blocks_mass', 'blocked_mass') }} as block_precision,
    stopped as no_queue_false_blocks,
    no_queue_false_block_rate,
    no_queue_false_block_upper_95,
    1 - {{ ratio('stopped_mass', 'not_allowed_mass') }} as no_queue_block_precision
from bounded
