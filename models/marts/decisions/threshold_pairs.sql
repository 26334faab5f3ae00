{{ config(meta={'follows': 'budgets'}) }}

select
    series_key,
    {{ pair_columns() }},
    is_best,
    cast(row_number() over (
        partition by series_key
        order by
            (is_missed_within and is_false_block_within) desc,
            {{ fewest_errors_first() }},
            allow_place desc,
            block_place asc
    ) as int) as preference
from {{ ref('int_pairs') }}
where is_offered
