{% from 'typed.sql' import typed %}
-- Takes each field of a reader's `batch` from the first of its places that has a value.
{% macro value_at(place) %}
    {% set cell = 'c' ~ columns.index(place.column) %}
    {% if place.entry %}
        {% set entry %}entry_named(try(json_extract({{ cell }}, {{ place.pointer | literal }})), {{ place.entry | literal }}){% endset %}
        {{ 'json_extract_string(' ~ entry ~ ', ' ~ place.key | literal ~ ')' if place.key else 'only_number(' ~ entry ~ ')' }}
    {% else %}
        {{ 'try(' ~ cell ~ ' ->> ' ~ place.pointer | literal ~ ')' if place.pointer else cell }}
    {% endif %}
{% endmacro %}
{% call typed(fields) %}
    select
        line,
        flaw,
        {% for field in fields %}
            {{ 'unwrapped' if field.may_be_wrapped else '' }}({{ field.name | identifier }}) as {{ field.name | identifier }},
        {% endfor %}
    from (
        select
            line,
            coalesce(
                flaw,
                {% for column in columns %}
                    case when strlen(c{{ loop.index0 }}) > {{ most_bytes }} then {{ (column ~ ' is ' ~ too_long) | literal }} end,
                {% endfor %}
                null
            ) as flaw,
            {% for field in fields %}
                coalesce(
                    {% for place in places[field.name] %}
                        {{ value_at(place) if loop.last else "nullif(" ~ value_at(place) ~ ", '')" }},
                    {% endfor %}
                    null::text
                ) as {{ field.name | identifier }},
            {% endfor %}
        from batch
    )
{% endcall %}
