{% set truths = "'true', 'yes', '1'" %}
{% set falsehoods = "'false', 'no', '0'" %}

with

ratings as (
    select
        folder_key,
        coalesce(criterion, '(all)') as criterion,
        item,
        rater,
        grade,
        position,
        false as is_person,
        cast(null as int) as ruling
    from {{ ref('stg_ratings') }}

    union all

    select
        folder_key,
        criterion,
        item,
        rater,
        cast(cast(has_passed as int) as string) as grade,
        null as position,
        is_person,
        cast(is_ruled_a_pass as int) as ruling
    from {{ ref('int_rubric_grades') }}
),

-- All spellings of true are one grade, and so are all spellings of false. Initials such as t and n count too, unless
-- the criterion has other grades.
unified as (
    select
        *,
        min(grade in ({{ truths }}, {{ falsehoods }}, 't', 'y', 'f', 'n')) over scale as is_true_or_false,
        case
            when grade in ({{ truths }}) or (is_true_or_false and grade in ('t', 'y')) then '1'
            when grade in ({{ falsehoods }}) or (is_true_or_false and grade in ('f', 'n')) then '0'
            else grade
        end as category
    from ratings
    window scale as (partition by folder_key, criterion)
),

numbered as (
    select
        *,
        coalesce(position, try_cast(regexp_extract(category, '^-?[0-9.]+(e-[0-9]+)?$', 0) as double)) as number
    from unified
)

select
    folder_key,
    criterion,
    item,
    rater,
    grade,
    category,
    case when count(number) over scale = count(category) over scale then number end as level,
    is_person,
    ruling
from numbered
window scale as (partition by folder_key, criterion)
