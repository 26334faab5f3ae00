{{ config(meta={'follows': 'budgets'}) }}

{% set columns = {
    'series_key': 'allow_side.series_key', 'has_queue': 'true',
    'allow_place': 'allow_side.place', 'block_place': 'block_side.place',
    't_allow': 'allow_side.threshold', 't_block': 'block_side.threshold',
    'p_allow': 'allow_side.p_threshold', 'p_block': 'block_side.p_threshold',
} %}
{% for side, names in {
    'allow_side': ['allowed', 'missed', 'missed_rate', 'missed_upper_95'],
    'block_side': ['blocked', 'false_blocks', 'false_block_rate', 'false_block_upper_95', 'block_precision'],
}.items() %}
    {% for name in names %}
        {% do columns.update({name: side ~ '.' ~ name}) %}
    {% endfor %}
{% endfor %}
{% set own = dict(zip(columns, columns)) %}

with

series as (
    select
        series.series_key,
        series.items,
        series.is_replayed,
        budgets.max_missed,
        budgets.max_false_blocks,
        budgets.max_escalated,
        budgets.has_queue
    from {{ ref('int_item_series') }} as series
    inner join {{ ref('int_budgets') }} as budgets on series.series_key = budgets.series_key
    where
        series.violations > 0 and series.clean > 0 and series.repeated_class is null and not series.has_doubtful_labels
),

curves as (
    select
        curves.*,
        series.max_false_blocks
    from {{ ref('threshold_curves') }} as curves
    inner join series on curves.series_key = series.series_key
    where not series.is_replayed
),

-- Pick the t_block that blocks the most within the budget for false blocks, or else the one nearest to that budget.
blocking as (
    select * from curves
    qualify
        row_number() over (partition by series_key order by greatest(false_block_upper_95, max_false_blocks), place) = 1
),

-- Pair each t_allow with that t_block. A t_allow above that t_block is used as both thresholds.
allow_sides as (
    select
        curves.*,
        greatest(curves.place, blocking.place) as block_place
    from curves
    inner join blocking on curves.series_key = blocking.series_key
),

pairs as (
    select {{ padded(columns, {}) }}
    from allow_sides as allow_side
    inner join curves as block_side
        on allow_side.series_key = block_side.series_key and allow_side.block_place = block_side.place

    union all

    select
        {{ padded(own, {
            'has_queue': 'false', 'allow_place': 'place', 'block_place': 'place',
            't_allow': 'threshold', 't_block': 'threshold', 'p_allow': 'p_threshold', 'p_block': 'p_threshold',
            'blocked': 'items - allowed', 'false_blocks': 'no_queue_false_blocks',
            'false_block_rate': 'no_queue_false_block_rate', 'false_block_upper_95': 'no_queue_false_block_upper_95',
            'block_precision': 'no_queue_block_precision',
        }) }}
    from curves

    union all

    select
        {{ padded(own, {
            'has_queue': 'true', 'p_allow': 't_allow', 'p_block': 't_block',
            'block_precision': '1 - ' ~ ratio('false_blocks', 'blocked'),
        }) }}
    from {{ ref('int_replayed_pairs') }}
),

against_budgets as (
    select
        pairs.*,
        series.is_replayed,
        pairs.has_queue = series.has_queue as is_offered,
        series.items - pairs.allowed - pairs.blocked as escalations,
        {{ ratio('escalations', 'series.items') }} as escalation_rate,
        pairs.missed_upper_95 <= series.max_missed as is_missed_within,
        pairs.false_block_upper_95 <= series.max_false_blocks as is_false_block_within,
        escalation_rate <= series.max_escalated as is_load_within,
        is_missed_within and is_false_block_within and is_load_within as is_within,
        greatest(escalation_rate - series.max_escalated, 0) as excess_load,
        -- A replayed pair is only a suggestion to try, so rank those over budget by their estimates, not their bounds.
        {% for errors, budget in [('missed', 'max_missed'), ('false_block', 'max_false_blocks')] %}
            greatest(
                case when series.is_replayed then pairs.{{ errors }}_rate else pairs.{{ errors }}_upper_95 end
                - series.{{ budget }},
                0
            ) as excess_{{ errors }},
        {% endfor %}
        -- If one error budget is 1, minimise that error within the other budget. Otherwise prefer the pair that leaves
        -- equal room under both budgets.
        case
            when series.max_missed = 1 and series.max_false_blocks < 1 then pairs.missed_rate
            when series.max_false_blocks = 1 and series.max_missed < 1 then pairs.false_block_rate
            else
                greatest(
                    pairs.missed_upper_95 / series.max_missed, pairs.false_block_upper_95 / series.max_false_blocks
                )
        end as budget_used
    from pairs
    inner join series on pairs.series_key = series.series_key
)

select
    *,
    is_offered and row_number() over (
        partition by series_key, has_queue
        order by {{ best_pair_first() }}, allow_place desc, block_place asc
    ) = 1 as is_best
from against_budgets
