with

questions as (
    select * from {{ ref('int_rubric_questions') }}
)

-- A grade also applies to other versions in which both the item's text and the rubric's line are unchanged.
select
    {{ label_columns('labels') }},
    labels.version_key != twins.folder_key as is_carried,
    twins.folder_key,
    twins.line,
    twins.criterion
from {{ ref('int_labels') }} as labels
inner join questions
    on labels.version_key = questions.folder_key
        and labels.item_id = questions.item
        and trim(labels.rule_text) in (questions.criterion, questions.rule_text)
inner join questions as twins on {{ same('questions', 'twins', 'subject, item, content, rule_text') }}
