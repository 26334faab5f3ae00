{{ config(meta={'follows': 'budgets'}) }}

with

loads as (
    select distinct
        budgets.series_key,
        coalesce(usual.load, budgets.max_escalated) as max_escalated
    from {{ ref('int_budgets') }} as budgets
    cross join (values (0e0), (0.02e0), (0.1e0), (null)) as usual (load)
    semi join {{ ref('int_pairs') }} as pairs on budgets.series_key = pairs.series_key
),

best as (
    select
        pairs.*,
        loads.max_escalated
    from loads
    inner join {{ ref('int_pairs') }} as pairs
        on loads.series_key = pairs.series_key and loads.max_escalated >= pairs.escalation_rate
    where pairs.is_false_block_within and (pairs.has_queue = (loads.max_escalated > 0) or pairs.is_replayed)
    qualify
        row_number() over (
            partition by loads.series_key, loads.max_escalated
            order by pairs.missed_upper_95, pairs.escalations, pairs.false_blocks, pairs.allow_place, pairs.block_place
        ) = 1
)

select
    {{ series_columns('series') }},
    loads.max_escalated,
    best.t_allow,
    best.t_block,
    best.missed_rate,
    best.missed_upper_95,
    best.false_block_rate,
    best.false_block_upper_95,
    best.escalation_rate
from loads
inner join {{ ref('int_series') }} as series on loads.series_key = series.series_key
left join best on {{ same('loads', 'best', 'series_key, max_escalated') }}
order by {{ series_order('series') }}, loads.max_escalated
