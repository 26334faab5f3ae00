{#
    Where the records hold users' text. For each table: how its rows get their owners, and the columns to erase.
    An owner is an item, a step, a case, a request or a corrupt line. A text is erased where the table `erasures`
    has its keyed digest under that owner.
#}
{% set step = "episode_id || ' step ' || step" %}
{% set of_items = {'owner': "coalesce(item_id, 'line ' || line)", 'texts': {'text': ('true', 'null')}} %}

{# By column: the condition under which it holds a user's text, and what takes its place. #}
{% set TABLES = {
    'items': of_items,
    'predictions': {'owner': "'(cluster)'", 'texts': {'cluster': ('true', 'erased_cluster(cluster)')}},
    'rubric_items': of_items,
    'steps': {'owner': step, 'texts': {
        'executed': ('not is_erased(executed)', 'erased_name(executed)'),
        'fallback_action': ('not is_erased(fallback_action)', 'erased_name(fallback_action)'),
        'decision': ('is_prose(decision)', 'erased_name(decision)'),
        'escalation_reason': ('is_prose(escalation_reason)', 'erased_name(escalation_reason)'),
        'fallback_kind': ('is_prose(fallback_kind)', 'erased_name(fallback_kind)'),
        'operator': ('is_prose(operator)', 'erased_name(operator)'),
        'operator_answer': ('is_prose(operator_answer)', 'erased_name(operator_answer)'),
        'judge_source': ('is_prose(judge_source)', 'erased_name(judge_source)'),
    }},
    'candidates': {'owner': step, 'texts': {
        'action': ('not is_erased(action)', 'erased_name(action)'),
        'facts': ('true', 'null'),
    }},
    'cases': {'owner': 'case_id', 'texts': {
        'question': ('true', 'null'),
        'expectation': ('true', 'null'),
        'status': ('is_prose(status)', 'erased_name(status)'),
    }},
    'reviews': {'owner': 'request_id', 'texts': {
        'reason': ('is_prose(reason)', 'erased_name(reason)'),
        'decision': ('is_prose(decision)', 'erased_name(decision)'),
        'reference_label': ('is_prose(reference_label)', 'erased_name(reference_label)'),
    }},
    'labels': {'owner': step, 'texts': {'action': ('not is_erased(action)', 'erased_name(action)')}},
    'problems': {'owner': "concat('corrupt line ', line)", 'texts': {
        'detail': ('may_quote(reason, detail)', "regexp_extract(detail, '^[^\\n]*? is ') || '(forgotten)'"),
    }},
} %}

{% macro rows(table) %}
    (
        select *, {{ TABLES[table].owner }} as owner
        from {{ table }}
        {% if table == 'candidates' %}
            left join (select distinct episode_key, episode_id from steps) using (episode_key)
        {% endif %}
    )
{% endmacro %}
