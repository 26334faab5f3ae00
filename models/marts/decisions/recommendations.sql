{{ config(meta={'follows': 'int_budgets'}) }}

select * from {{ ref('int_recommendations') }}
order by series_key
