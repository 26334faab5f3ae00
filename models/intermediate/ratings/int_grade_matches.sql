with

questions as (
    select * from {{ ref('int_rubric_questions') }}
)

-- A grade also reaches the other versions in which that item has the same text, and that line the same words.
select
    labels.folder_key,
    labels.line,
    labels.label,
    labels.labeler,
    twins.folder_key as rubric_key,
    twins.item,
    twins.criterion,
    row_number() over (
        partition by twins.folder_key, twins.item, twins.criterion, labels.labeler
        order by {{ standing_label_first('labels') }}
    ) = 1 as is_latest
from {{ ref('int_addressed_labels') }} as labels
inner join questions
    on labels.version_key = questions.folder_key
        and labels.item_id = questions.item
        and trim(labels.rule_text) in (questions.criterion, questions.rule_text)
inner join questions as twins on {{ same('questions', 'twins', 'dataset, item, content, rule_text') }}
