{{ config(materialized='view') }}

with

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

graded as (
    select distinct
        folder_key,
        item,
        criterion
    from {{ ref('int_rubric_grades') }}
    where is_person
)

select
    'predictions' as kind,
    table_rows.folder_key,
    table_rows.subject,
    table_rows.version,
    {{ row_id('items.item_id', 'table_rows.line') }} as item_id,
    true as is_item,
    null as constraint_id,
    table_rows.rule_group,
    null as rule_text,
    null as episode_id,
    null as step,
    null as action,
    null as facts,
    items.text,
    items.predicted,
    items.text is null and items.text_or_digest is not null as is_forgotten,
    case when shared.line is null then table_rows.p else shared.shared_p end as p,
    table_rows.day,
    table_rows.is_current and {{ trusted_label('table_rows') }} is null as is_open,
    table_rows.label is not null and table_rows.is_model_label as is_model_labelled
from {{ ref('int_predictions') }} as table_rows
left join {{ ref('stg_items') }} as items on {{ same('table_rows', 'items', 'folder_key, line') }}
left join {{ ref('int_shared_scores') }} as shared on {{ same('table_rows', 'shared', 'folder_key, line') }}
where shared.line is null or shared.first_judge = table_rows.judge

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
    checks.episode_id,
    checks.step,
    candidates.action,
    candidates.facts,
    concat_ws(' ', candidates.action, candidates.facts) as text,
    null as predicted,
    candidates.is_forgotten,
    checks.shared_p as p,
    actions.day,
    {{ trusted_label('checks') }} is null as is_open,
    checks.label is not null and checks.is_model_label as is_model_labelled
from checks
inner join {{ ref('run_rules') }} as rules on {{ same('checks', 'rules', 'run_name, rule_key') }}
inner join {{ ref('stg_candidates') }} as candidates
    on {{ same('checks', 'candidates', 'episode_key, step, rank') }}
left join {{ ref('int_actions') }} as actions on {{ same('checks', 'actions', 'episode_key, step, rank') }}
where checks.ground_truth is null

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
    null as episode_id,
    null as step,
    null as action,
    null as facts,
    items.text,
    null as predicted,
    items.text is null and items.text_or_digest is not null as is_forgotten,
    null as p,
    null as day,
    asked.is_current and graded.item is null as is_open,
    false as is_model_labelled
from {{ ref('int_rubric_questions') }} as asked
inner join {{ ref('stg_rubric_items') }} as items on {{ same('asked', 'items', 'folder_key, line') }}
left join graded on {{ same('asked', 'graded', 'folder_key, item, criterion') }}
