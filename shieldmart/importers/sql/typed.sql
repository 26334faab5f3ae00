{#
    Converts the fields of the query in the call block, and adds each row's first `problem` and its `detail`.
    A row that has a `flaw` is malformed, and nothing more is said of it.
#}
{% macro typed(fields) %}
select
    * exclude (raw, flaw),
    unnest(cast(
        case
            when flaw is not null then ('malformed_line', flaw)
            {% for field in fields %}
                {% set name, called = field.name | identifier, field.called | literal %}
                {% if field.expected %}
                    when {{ name }} is null and not is_blank(raw.{{ name }})
                        then ('wrong_type', {{ called }} || ' is ' || left(raw.{{ name }}, 60) || ', not {{ field.expected }}')
                {% endif %}
                {% if field.is_needed %}
                    when {{ name }} is null and {{ field.is_needed }} then ('missing_field', {{ called }} || ' is missing')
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
