{#
    Query: the one rule for which label counts. `matches` has a row for each label and item that it reaches, and `item`
    names the columns that identify the item. In order:

    1. A person's label stands against a model's.
    2. A label of this version stands against one that is carried over from another.
    3. Among those carried over, a newer version's file outdates the labels that came before it.
    4. A later label stands against the file's own, which is not a vote.
    5. The latest ruling stands against the votes.
    6. Each labeler's latest answer is one vote, and the majority is the label. A tie is a violation.

    One row of each item `is_standing`, and has the label that counts.
#}
{% macro with_standing_label(matches, item) -%}
    {%- set precedence = 'is_model, is_carried, is_outdated, is_own' -%}
    {%- set latest_first = 'coalesce(labelled_at, recorded_at) desc, recorded_at desc, line desc' -%}
    with

    ranked as (
        select
            *,
            rank() over (partition by {{ item }} order by {{ precedence }}) = 1 as is_in_force,
            row_number() over (
                partition by {{ item }}, lower(labeler), is_ruling order by {{ precedence }}, {{ latest_first }}
            ) = 1 as is_latest,
            is_in_force and is_latest and not is_own and not is_ruling as is_vote
        from {{ matches }}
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
                is_in_force desc, is_ruling desc, is_vote and label = (2 * violation_votes >= votes) desc,
                {{ latest_first }}
        ) = 1 as is_standing
    from tallied
{%- endmacro %}


{# The columns of a row of int_labels that with_standing_label reads. #}
{% macro label_columns(labels) -%}
    {%- for column in ['folder_key', 'line', 'label', 'labeler', 'is_model', 'is_ruling', 'labelled_at', 'recorded_at'] -%}
        {{ labels }}.{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# The label of a row that has a `label` and `is_model_label`, unless a model made it. #}
{% macro trusted_label(relation) -%}
    case when not {{ relation }}.is_model_label then {{ relation }}.label end
{%- endmacro %}


{#
    Whether a name in lower case holds a word of the setting model_labelers. The default words match whole words, where
    digits do not count as letters. A word that the user added matches anywhere in the name.
#}
{% macro is_named_like_a_model(name) -%}
    {%- set patterns = ['^autolabel$'] -%}
    {%- for word in setting('model_labelers') | map('lower') -%}
        {%- set pattern = modules.re.escape(word) -%}
        {%- do patterns.append('(^|\\PL)' ~ pattern ~ '(\\PL|$)' if word in var('model_labelers') else pattern) -%}
    {%- endfor -%}
    (regexp_extract({{ name }}, {{ text_literal(patterns | join('|')) }}, 0) != '')
{%- endmacro %}
