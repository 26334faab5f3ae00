{# The questions that `shieldmart sample` draws, given its flags: all open questions about the first `size` items. #}
{{ config(materialized='view', meta={'follows': 'draw'}) }}

{% set rule = flag('rule', 'cast(null as string)') %}
{% set size = flag('size', 0) %}

with

-- An item has at most one question per rule, so the first `size` * `rules` questions cover the first `size` items.
first_questions as (
    select * from {{ ref('label_queue') }}
    where
        kind = {{ flag('kind', "''") }}
        and array_contains({{ flag('names', "split('', ',')") }}, subject)
        and case when {{ rule }} is null then is_item else rule_text = {{ rule }} end
        and not is_forgotten
        and not ({{ flag('is_for_a_model', 'false') }} and is_model_labelled)
    order by priority, subject, item_id
    limit {{ size }} * {{ flag('rules', 1) }}
),

drawn as (
    select * from first_questions
    qualify dense_rank() over (order by priority, subject, item_id) <= {{ size }}
)

-- Shuffle the questions, so that labelling only the first few still gives a fair sample.
select * from drawn
order by md5(item_id || subject), rule_text
