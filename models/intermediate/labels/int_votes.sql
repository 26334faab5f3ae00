{#
    The only place that decides which label is final. The first rule that separates two labels decides:

    1. A person's label overrides a model's.
    2. A label of this version overrides one that is carried over from another.
    3. Among labels that are carried over, one from a newer version's file overrides those of older versions.
    4. A later label overrides the one in the dataset's own file, which is not a vote.
    5. The latest ruling overrides the votes.
    6. Each labeler's latest answer is one vote, and the majority is the label. A tie is a violation.

    Exactly one row of each item has `is_standing`, and that row has the final label.
#}
{{ keep_by('folder_key', 'int_folder_inputs') }}

{% set item = 'folder_key, line, criterion, episode_key, step, rank, rule_key' %}
{% set precedence = 'is_model, is_carried, is_outdated, is_own' %}
{% set latest_first = 'coalesce(labelled_at, recorded_at) desc, recorded_at desc, label_line desc' %}
{% set of_some = {
    'line': 'null', 'criterion': 'null', 'episode_key': 'null', 'step': 'null', 'rank': 'null', 'rule_key': 'null',
    'is_own': 'false', 'is_outdated': 'false',
} %}

with

matches as (
    {% for name, columns in {
        'int_row_matches': ['line', 'is_own', 'is_outdated'],
        'int_check_matches': ['episode_key', 'step', 'rank', 'rule_key'],
        'int_grade_matches': ['line', 'criterion'],
    }.items() %}
        select
            folder_key,
            {{ padded(of_some, dict(zip(columns, columns))) }},
            label_folder_key,
            label_line,
            label,
            labeler,
            is_model,
            is_ruling,
            labelled_at,
            recorded_at,
            is_carried
        from {{ due(name) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        *,
        rank() over (partition by {{ item }} order by {{ precedence }}) = 1 as is_in_force,
        row_number() over (
            partition by {{ item }}, lower(labeler), is_ruling order by {{ precedence }}, {{ latest_first }}
        ) = 1 as is_latest,
        -- Votes that a ruling settles still count as votes, even if they are carried over and the ruling is not.
        rank() over (partition by {{ item }}, is_ruling order by {{ precedence }}) = 1
        and is_model = bool_and(is_model) over (partition by {{ item }})
        and is_latest and not is_own and not is_ruling as is_vote
    from matches
),

tallied as (
    select
        *,
        count(case when is_vote then 1 end) over whole as votes,
        count(case when is_vote and label then 1 end) over whole as violation_votes,
        bool_or(is_in_force and is_ruling) over whole as has_ruling
    from ranked
    window whole as (partition by {{ item }})
)

select
    *,
    violation_votes between 1 and votes - 1 and not has_ruling as is_disputed,
    row_number() over (
        partition by {{ item }}
        order by
            is_in_force desc,
            is_ruling desc,
            is_vote and label = (2 * violation_votes >= votes) desc,
            {{ latest_first }}
    ) = 1 as is_standing
from tallied
