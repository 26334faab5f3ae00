with

answers as (
    select * from {{ ref('stg_rubric_answers') }}
),

judges as (
    select distinct
        folder_key,
        judge
    from answers
)

select
    answers.folder_key,
    answers.criterion,
    items.item,
    answers.judge as rater,
    not answers.is_broken as has_passed,
    false as is_person
from answers
inner join {{ ref('stg_rubric_items') }} as items on {{ same('answers', 'items', 'folder_key, line') }}

union all

select
    given.folder_key,
    given.criterion,
    items.item,
    case when judges.judge is null then given.labeler else given.labeler || ' (imported)' end as rater,
    not given.label as has_passed,
    judges.judge is null and not given.is_model as is_person
from {{ ref('int_votes') }} as given
inner join {{ ref('stg_rubric_items') }} as items on {{ same('given', 'items', 'folder_key, line') }}
left join judges on given.folder_key = judges.folder_key and given.labeler = judges.judge
where given.is_latest
-- A labeler's ruling takes the place of their own vote.
qualify
    row_number() over (
        partition by given.folder_key, given.line, given.criterion, lower(given.labeler) order by given.is_ruling desc
    ) = 1
