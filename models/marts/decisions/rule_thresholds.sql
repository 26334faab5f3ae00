{{ config(meta={'follows': 'budgets'}) }}

with

rules as (
    select distinct
        series_key,
        rule
    from {{ ref('int_rule_ranks') }}
)

select
    {{ series_columns('series') }},
    coalesce(rules.rule, '(all)') as rule,
    {{ oriented('thresholds.allow_risk', 'series.is_high_safe') }} as t_allow,
    {{ oriented('thresholds.block_risk', 'series.is_high_safe') }} as t_block
from {{ ref('recommendations') }} as series
left join rules on series.series_key = rules.series_key
left join {{ ref('int_best_thresholds') }} as thresholds
    on series.series_key = thresholds.series_key and coalesce(rules.rule, '(all)') = thresholds.rule
order by {{ series_order('series') }}, rules.rule
