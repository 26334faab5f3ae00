{{ config(materialized='view') }}

{% set tally %}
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
{% endset %}
{% set tallied = [
    'label', 'labeler', 'is_model_labelled', 'is_carried_over', 'is_ruled', 'votes', 'violation_votes', 'voters',
    'violation_voters',
] %}

with

{% for name, matches, item in [
    ('row_votes', 'int_row_label_matches', 'row_folder_key, row_line'),
    ('check_votes', 'int_label_matches', 'episode_key, step, rank, rule_key'),
    ('grade_votes', 'int_grade_matches', 'rubric_key, item, criterion'),
] %}
    {{ name }} as (
        select
            {{ item }},
            {{ tally }}
        from {{ ref(matches) }}
        group by {{ item }}
    ),
{% endfor %}

labelled_rows as (
    select distinct
        dataset,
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
    labelled_rows.dataset as subject,
    labelled_rows.version,
    labelled_rows.is_current,
    {{ row_id('items.item_id', 'labelled_rows.line') }} as item_id,
    cast(null as string) as rule_text,
    labelled_rows.label,
    labelled_rows.label_source as labeler,
    labelled_rows.is_model_label as is_model_labelled,
    coalesce(row_votes.is_carried_over, false) as is_carried_over,
    coalesce(row_votes.is_ruled, false) as is_ruled,
    coalesce(row_votes.votes, 0) as votes,
    coalesce(row_votes.violation_votes, 0) as violation_votes,
    row_votes.voters,
    row_votes.violation_voters,
    coalesce(row_votes.is_disputed, false) as is_disputed
from labelled_rows
left join {{ ref('stg_items') }} as items on {{ same('labelled_rows', 'items', 'folder_key, line') }}
left join row_votes on labelled_rows.folder_key = row_votes.row_folder_key and labelled_rows.line = row_votes.row_line

union all

select
    'runs' as kind,
    episodes.run_name as subject,
    null as version,
    runs.is_current,
    {{ action_id('episodes.episode_id', 'check_votes.step', 'check_votes.rank') }} as item_id,
    rules.rule_text,
    {% for column in tallied %}
        check_votes.{{ column }},
    {% endfor %}
    check_votes.is_disputed
from check_votes
inner join {{ ref('episodes') }} as episodes on check_votes.episode_key = episodes.episode_key
inner join {{ ref('runs') }} as runs on episodes.run_name = runs.run_name
inner join {{ ref('run_rules') }} as rules
    on episodes.run_name = rules.run_name and check_votes.rule_key = rules.rule_key

union all

select
    'ratings' as kind,
    versions.dataset as subject,
    versions.version,
    versions.is_current,
    grade_votes.item as item_id,
    lines.rule_text,
    {% for column in tallied %}
        grade_votes.{{ column }},
    {% endfor %}
    grade_votes.is_disputed
from grade_votes
inner join {{ ref('datasets') }} as versions on grade_votes.rubric_key = versions.folder_key
inner join {{ ref('stg_rubric_lines') }} as lines
    on grade_votes.rubric_key = lines.folder_key and grade_votes.criterion = lines.criterion
where not versions.is_retired
