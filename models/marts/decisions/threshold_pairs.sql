{{ config(meta={'follows': 'int_budgets'}) }}

select * from {{ ref('int_threshold_pairs') }}
order by series_key, p_allow, p_block
