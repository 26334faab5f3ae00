with

-- Grades of a rubric are in int_rating_cells.
votes as (
    select
        *,
        lower(labeler) as voter,
        concat_ws(' ', line, episode_key, step, rank, rule_key) as item
    from {{ ref('int_votes') }}
    where is_vote and not is_model and votes > 1 and criterion is null
),

-- One label may apply to several checks, but it counts as only one answer.
pairs as (
    select distinct
        a.folder_key,
        a.voter as labeler_a,
        b.voter as labeler_b,
        a.label as label_a,
        b.label as label_b,
        concat_ws(' ', a.label_folder_key, a.label_line, b.label_folder_key, b.label_line) as answers
    from votes as a
    inner join votes as b on {{ same('a', 'b', 'folder_key, item') }} and a.voter < b.voter
)

select
    folder_key,
    labeler_a,
    labeler_b,
    label_a,
    label_b,
    count(*) as items
from pairs
group by folder_key, labeler_a, labeler_b, label_a, label_b
