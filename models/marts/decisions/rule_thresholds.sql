{{ config(meta={'follows': 'budgets'}) }}

select
    {{ series_columns('series') }},
    thresholds.rule,
    {{ oriented('thresholds.allow_risk', 'series.is_high_safe') }} as t_allow,
    {{ oriented('thresholds.block_risk', 'series.is_high_safe') }} as t_block
from {{ ref('int_best_thresholds') }} as thresholds
inner join {{ ref('int_series') }} as series on thresholds.series_key = series.series_key
where not thresholds.is_rank
order by {{ series_order('series') }}, thresholds.rule
