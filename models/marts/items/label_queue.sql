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

checks as (
    select
        episodes.run_name,
        episodes.episode_id,
        checks.*,
        {{ complete('max', 'checks.p', 'action') }} as shared_p
    from {{ ref('int_checks') }} as checks
    inner join {{ ref('episodes') }} as episodes on checks.episode_key = episodes.episode_key
    window action as (partition by episodes.run_name, checks.episode_key, checks.step, checks.rank)
),

questions as (
    select
        'predictions' as kind,
        table_rows.folder_key,
        table_rows.subject,
        table_rows.version,
        {{ row_id('items.item_id', 'table_rows.line') }} as item_id,
        true as is_item,
        null as constraint_id,
        null as rule_group,
        null as rule_text,
        null as action,
        null as facts,
        items.text,
        case when shared.line is null then table_rows.p else shared.shared_p end as p,
        table_rows.day,
        {{ trusted_label('table_rows') }} is not null as is_labelled,
        table_rows.label is not null as has_label
    from {{ ref('int_predictions') }} as table_rows
    left join {{ ref('stg_items') }} as items on {{ same('table_rows', 'items', 'folder_key, line') }}
    left join {{ ref('int_shared_scores') }} as shared on {{ same('table_rows', 'shared', 'folder_key, line') }}
    where table_rows.is_current and (shared.line is null or shared.first_judge = table_rows.judge)

    union all

    select
        'runs' as kind,
        checks.folder_key,
        checks.run_name as subject,
        null as version,
        {{ action_id('checks.episode_id', 'checks.step', 'checks.rank') }} as item_id,
        actions.rank is not null as is_item,
        rules.constraint_id,
        rules.rule_group,
        rules.rule_text,
        candidates.action,
        candidates.facts,
        concat_ws(' ', candidates.action, candidates.facts) as text,
        checks.shared_p as p,
        actions.day,
        {{ trusted_label('checks') }} is not null as is_labelled,
        checks.label is not null as has_label
    from checks
    inner join {{ ref('run_rules') }} as rules on {{ same('checks', 'rules', 'run_name, rule_key') }}
    inner join {{ ref('stg_candidates') }} as candidates
        on {{ same('checks', 'candidates', 'episode_key, step, rank') }}
    left join {{ ref('int_actions') }} as actions on {{ same('checks', 'actions', 'episode_key, step, rank') }}

    union all

    select
        'ratings' as kind,
        asked.folder_key,
        asked.subject,
        asked.version,
        asked.item as item_id,
        true as is_item,
        null as constraint_id,
        asked.criterion as rule_group,
        asked.rule_text,
        null as action,
        null as facts,
        items.text,
        null as p,
        null as day,
        false as is_labelled,
        false as has_label
    from {{ ref('int_rubric_questions') }} as asked
    inner join {{ ref('stg_rubric_items') }} as items on {{ same('asked', 'items', 'folder_key, line') }}
    anti join {{ ref('int_rubric_grades') }} as grades
        on {{ same('asked', 'grades', 'folder_key, item, criterion') }} and grades.is_person
    where asked.is_current
),

-- Half of the effort is spread evenly, and half follows how unsure the judge is. A miss may have any score that a
-- policy allows, so each of those counts as no surer than its threshold. The even part is then doubled, or the
-- violations that it is sure of would get too few labels.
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
    left join {{ ref('int_label_periods') }} as periods on questions.folder_key = periods.folder_key
)

-- An item keeps its draw. So a later sample goes on where this one stops, and first makes up for new days.
-- With a policy, the days that `status` watches come before all others.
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
    has_label as is_model_labelled
from efforts
where not is_labelled
