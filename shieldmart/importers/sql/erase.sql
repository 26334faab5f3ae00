{% from 'erasable.sql' import TABLES, rows %}
-- The rows of one table without the texts that `erasures` lists, and whether each has changed.
{% set texts = TABLES[table].texts %}
with

listed as (
    select
        *,
        {% for column, (condition, _) in texts.items() %}
            (
                {{ condition }} and owner || keyed({{ column }}) in (select item_id || digest from erasures)
                {% if table == 'labels' %}
                    and owner || action not in (from kept_actions)
                {% elif column == 'text' %}
                    or is_line(owner) and keyed(text) in (select digest from erasures where item_id = '(any line)')
                    or is_call(text) and episode_of(owner) in (select item_id from erasures where digest is null)
                {% endif %}
            ) is true as erases_{{ column }},
        {% endfor %}
    from {{ rows(table) }}
),

-- Keeps a digest, so that two equal texts still match after only one of them is erased.
matched as (
    select
        *,
        (
            {% if 'text' in texts %}
                text_digest is null and text != '' and (erases_text or keyed(text) in (select digest from erasures))
            {% elif table == 'labels' %}
                erased_action is null and owner || keyed(action) in (select item_id || digest from erasures)
            {% else %}
                false
            {% endif %}
        ) is true as needs_digest
    from listed
)

select
    * replace (
        {% for column, (_, replacement) in texts.items() %}
            if(erases_{{ column }}, {{ replacement }}, {{ column }}) as {{ column }},
        {% endfor %}
        {% if 'text' in texts %}
            if(needs_digest, exact_digest(text), text_digest) as text_digest,
        {% elif table == 'labels' %}
            if(needs_digest, erased_name(action), erased_action) as erased_action,
        {% endif %}
    ),
    {% for column in texts %}erases_{{ column }} or {% endfor %}needs_digest as is_changed
from matched
