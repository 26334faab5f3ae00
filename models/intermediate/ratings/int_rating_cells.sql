select
    folder_key,
    criterion,
    rater_a,
    rater_b,
    category_a,
    category_b,
    level_a,
    level_b,
    count(*) as items
from {{ ref('int_paired_ratings') }}
group by all
