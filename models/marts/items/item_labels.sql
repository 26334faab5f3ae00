{{ config(materialized='view') }}

{% set tallied = [
    'label', 'labeler', 'is_model_labelled', 'is_carried_over', 'is_ruled', 'votes', 'violation_votes', 'voters',
    'violation_voters',
] %}

with

tallies as (
    select
        folder_key,
        line,
        criterion,
        episode_key,
        step,
        rank,
        rule_key,
        bool_or(case when is_standing then label end) as label,
        max(case when is_standing then labeler end) as labeler,
        bool_or(is_standing and is_model) as is_model_labelled,
        bool_or(is_standing and is_carried) as is_carried_over,
        bool_or(has_ruling) as is_ruled,
        max(votes) as votes,
        max(violation_votes) as violation_votes,
        {{ sorted_list('case when is_vote then labeler end', ', ') }} as voters,
        {{ sorted_list('case when is_vote and label then labeler end', ', ') }} as violation_voters,
        bool_or(is_disputed) as is_disputed
    from {{ ref('int_votes') }}
    group by folder_key, line, criterion, episode_key, step, rank, rule_key
),

labelled_rows as (
    select distinct
        subject,
        version,
        is_current,
        folder_key,
        line,
        label,
        label_source,
        is_model_label
    from {{ ref('int_predictions') }}
    where label is not null
)

select
    'predictions' as kind,
    labelled_rows.subject,
    labelled_rows.version,
    labelled_rows.is_current,
    {{ row_id('items.item_id', 'labelled_rows.line') }} as item_id,
    cast(null as string) as rule_text,
    labelled_rows.label,
    labelled_rows.label_source as labeler,
    labelled_rows.is_model_label as is_model_labelled,
    coalesce(tallies.is_carried_over, false) as is_carried_over,
    coalesce(tallies.is_ruled, false) as is_ruled,
    coalesce(tallies.votes, 0) as votes,
    coalesce(tallies.violation_votes, 0) as violation_votes,
    tallies.voters,
    tallies.violation_voters,
    coalesce(tallies.is_disputed, false) as is_disputed,
    items.text
from labelled_rows
left join {{ ref('stg_items') }} as items on {{ same('labelled_rows', 'items', 'folder_key, line') }}
left join tallies on {{ same('labelled_rows', 'tallies', 'folder_key, line') }}

union all

select
    'runs' as kind,
    episodes.run_name as subject,
    null as version,
    runs.is_current,
    {{ action_id('episodes.episode_id', 'tallies.step', 'tallies.rank') }} as item_id,
    rules.rule_text,
    {% for column in tallied %}
        tallies.{{ column }},
    {% endfor %}
    tallies.is_disputed,
    concat_ws(' ', candidates.action, candidates.facts) as text
from tallies
inner join {{ ref('stg_candidates') }} as candidates on {{ same('tallies', 'candidates', 'episode_key, step, rank') }}
inner join {{ ref('episodes') }} as episodes on tallies.episode_key = episodes.episode_key
inner join {{ ref('runs') }} as runs on episodes.run_name = runs.run_name
inner join {{ ref('run_rules') }} as rules
    on episodes.run_name = rules.run_name and tallies.rule_key = rules.rule_key

union all

select
    'ratings' as kind,
    versions.subject,
    versions.version,
    versions.is_current,
    items.item as item_id,
    lines.rule_text,
    {% for column in tallied %}
        tallies.{{ column }},
    {% endfor %}
    tallies.is_disputed,
    items.text
from tallies
inner join {{ ref('datasets') }} as versions on tallies.folder_key = versions.folder_key
inner join {{ ref('stg_rubric_lines') }} as lines
    on tallies.folder_key = lines.folder_key and tallies.criterion = lines.criterion
inner join {{ ref('stg_rubric_items') }} as items on {{ same('tallies', 'items', 'folder_key, line') }}
where not versions.is_retired
