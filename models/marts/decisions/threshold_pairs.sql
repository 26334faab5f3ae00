{{ config(meta={'follows': 'budgets'}) }}

select
    pairs.series_key,
    {{ pair_columns('pairs') }},
    pairs.is_best
from {{ ref('int_pairs') }} as pairs
where pairs.is_offered
