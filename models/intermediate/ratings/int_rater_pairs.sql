{% set most_raters = 20 %}

with

ratings as (
    select * from {{ ref('int_ratings') }}
),

raters as (
    select
        folder_key,
        criterion,
        rater,
        count(category) as graded,
        count(*) over (partition by folder_key, criterion) as raters
    from ratings
    group by folder_key, criterion, rater
),

shared as (
    select
        folder_key,
        criterion,
        rater_a,
        rater_b,
        sum(case when category_a is not null and category_b is not null then items else 0 end) as items,
        sum(case when category_a = category_b then items else 0 end) as agreements
    from {{ ref('int_rating_cells') }}
    group by folder_key, criterion, rater_a, rater_b
),

-- List pairs of raters with no item in common only for a small panel. In a crowd, most pairs have none.
strangers as (
    select
        a.folder_key,
        a.criterion,
        a.rater as rater_a,
        b.rater as rater_b,
        0 as items,
        0 as agreements
    from raters as a
    inner join raters as b on a.folder_key = b.folder_key and a.criterion = b.criterion and a.rater < b.rater
    anti join shared
        on a.folder_key = shared.folder_key
            and a.criterion = shared.criterion
            and a.rater = shared.rater_a
            and b.rater = shared.rater_b
    where a.raters <= {{ most_raters }}
),

pairs as (
    select * from shared
    union all
    select * from strangers
)

select
    pairs.folder_key,
    pairs.criterion,
    pairs.rater_a,
    pairs.rater_b,
    cast(pairs.items as bigint) as items,
    cast(pairs.agreements as bigint) as agreements,
    cast(a.graded + b.graded - 2 * pairs.items as bigint) as unpaired
from pairs
inner join raters as a on pairs.folder_key = a.folder_key and pairs.criterion = a.criterion and pairs.rater_a = a.rater
inner join raters as b on pairs.folder_key = b.folder_key and pairs.criterion = b.criterion and pairs.rater_b = b.rater
