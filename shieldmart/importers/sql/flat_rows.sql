{% from 'typed.sql' import typed %}
-- Takes each field of a reader's `batch` from the first of its places that has a value.
{% call typed(fields) %}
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
                    {% set cell = 'c' ~ columns.index(place.column) %}
                    {% set value = 'try(' ~ cell ~ ' ->> ' ~ place.pointer | literal ~ ')' if place.pointer else cell %}
                    {{ value if loop.last else "nullif(" ~ value ~ ", '')" }},
                {% endfor %}
                null::text
            ) as {{ field.name | identifier }},
        {% endfor %}
    from batch
{% endcall %}
