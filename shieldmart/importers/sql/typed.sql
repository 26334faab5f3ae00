{#
    Converts the fields of the query in the call block, and adds each row's first `problem` and its `detail`.
    A row that has a `flaw` is malformed, and nothing more is said of it.
#}
{% macro typed(fields) %}
select
    * exclude (raw, flaw),
    {% for field in fields if field.fails_alone %}
        case when {{ is_mistyped(field) }} then {{ mistyping(field) }} end as {{ field.name }}_problem,
    {% endfor %}
    unnest(cast(
        case
            when flaw is not null then ('malformed_line', flaw)
            {% for field in fields %}
                {% if field.expected and not field.fails_alone %}
                    when {{ is_mistyped(field) }} then ('wrong_type', {{ mistyping(field) }})
                {% endif %}
                {% if field.is_needed %}
                    when {{ field.name | identifier }} is null and {{ field.is_needed }}
                        then ('missing_field', {{ (field.lack or field.called ~ ' is missing') | literal }})
                {% endif %}
            {% endfor %}
        end as struct(problem text, detail text)
    ))
from (
    select
        * replace (
            {% for field in fields %}
                as_{{ field.kind }}({{ field.name | identifier }}) as {{ field.name | identifier }},
            {% endfor %}
        ),
        struct_pack({{ fields | map(attribute='name') | map('identifier') | join(', ') }}) as raw
    from ({{ caller() }})
)
{% endmacro %}


{% macro is_mistyped(field) %}
    {{ field.name | identifier }} is null and not is_blank(raw.{{ field.name | identifier }})
{% endmacro %}


{% macro mistyping(field) %}
    {{ field.called | literal }} || ' is ' || left(raw.{{ field.name | identifier }}, 60) || ', not {{ field.expected }}'
{% endmacro %}
