{{ config(materialized='view') }}

with

doubts as (
    select
        folder_key,
        max(mean_doubt) as mean_doubt
    from {{ ref('int_sources') }}
    where judge is not null
    group by folder_key

    union all

    select
        folder_key,
        avg({{ doubt('p') }}) as mean_doubt
    from {{ ref('int_actions') }}
    group by folder_key
),

questions as (
    select * from {{ ref('int_questions') }}
    where is_open
),

-- `effort` is an item's relative chance of being sampled. Half of it is uniform, and half follows how unsure the judge
-- is. With a policy, a miss can have any allowed score, so allowed items get at least the doubt of the allow threshold.
-- The uniform part is then doubled too, or violations that the judge is confident about would get too few labels.
efforts as (
    select
        questions.*,
        case
            when questions.p < periods.p_allow
                then greatest({{ doubt('questions.p') }}, {{ doubt(clip('periods.p_allow', 0, 1)) }})
            else {{ doubt('questions.p') }}
        end as doubt,
        case when periods.folder_key is null then 0.5e0 else 1 end
        + 0.5e0 * coalesce({{ ratio('doubt', 'doubts.mean_doubt') }}, 1) as effort,
        coalesce(questions.day >= periods.watched_from, periods.folder_key is null) as is_watched
    from questions
    left join doubts on questions.folder_key = doubts.folder_key
    left join {{ ref('int_label_periods') }} as periods
        on questions.folder_key = periods.folder_key and periods.watched_from is not null
)

-- An item's random number is a hash of its id. So a later sample continues where the last one stopped, and first
-- catches up on new days. With a policy, the days that `status` monitors come before all others.
select
    kind,
    subject,
    version,
    item_id,
    is_item,
    constraint_id,
    rule_group,
    rule_text,
    action,
    text,
    {{ digest(["concat(subject, ' ', item_id)"]) }} / power(16, 13) / effort
    + case when is_watched then 0 else 2 end as priority,
    facts,
    is_model_labelled,
    is_forgotten,
    predicted,
    episode_id,
    step
from efforts
