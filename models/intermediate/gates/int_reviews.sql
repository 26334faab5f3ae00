with

reviews as (
    select * from {{ ref('stg_reviews') }}
),

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

bad_rows as (
    select * from {{ ref('int_bad_reviews') }}
)

select
    datasets.subject,
    datasets.version,
    datasets.observed_at,
    datasets.is_current,
    reviews.*
from reviews
inner join datasets on reviews.folder_key = datasets.folder_key
anti join bad_rows
    on reviews.folder_key = bad_rows.folder_key and reviews.file = bad_rows.file and reviews.line = bad_rows.line
where reviews.decision is not null or reviews.role = 'gate'
