{% set question = 'folder_key, line, criterion' %}

with

answers as (
    select * from {{ ref('stg_rubric_answers') }}
),

judges as (
    select distinct
        folder_key,
        judge
    from answers
),

given as (
    select
        *,
        bool_or(case when is_standing and is_ruling then label end) over (partition by {{ question }}) as ruling,
        bool_or(not is_ruling) over (partition by {{ question }}, is_model) as has_votes
    from {{ ref('int_votes') }}
    where criterion is not null
)

select
    answers.folder_key,
    answers.criterion,
    items.item,
    answers.judge as rater,
    not answers.is_broken as has_passed,
    false as is_person,
    cast(null as boolean) as is_ruled_a_pass
from answers
inner join {{ ref('stg_rubric_items') }} as items on {{ same('answers', 'items', 'folder_key, line') }}

union all

select
    given.folder_key,
    given.criterion,
    items.item,
    case when judges.judge is null then given.labeler else given.labeler || ' (imported)' end as rater,
    not given.label as has_passed,
    judges.judge is null and not given.is_model as is_person,
    case when is_person then not given.ruling end as is_ruled_a_pass
from given
inner join {{ ref('stg_rubric_items') }} as items on {{ same('given', 'items', 'folder_key, line') }}
left join judges on given.folder_key = judges.folder_key and given.labeler = judges.judge
-- Ruling on a few hard texts does not make someone a rater, so skip a ruling on a text that has votes.
where given.is_latest and not (given.is_ruling and given.has_votes)
