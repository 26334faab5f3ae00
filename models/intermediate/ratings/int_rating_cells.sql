with

ratings as (
    select * from {{ ref('int_ratings') }}
)

select
    a.folder_key,
    a.criterion,
    a.rater as rater_a,
    b.rater as rater_b,
    a.category as category_a,
    b.category as category_b,
    a.level as level_a,
    b.level as level_b,
    count(*) as items
from ratings as a
inner join ratings as b
    on a.folder_key = b.folder_key and a.criterion = b.criterion and a.item = b.item and a.rater < b.rater
group by all
