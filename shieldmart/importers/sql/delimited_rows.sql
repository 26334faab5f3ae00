{% set width = layout.header | length %}
{% set room = range(width + layout.spare_columns) %}
-- The rows of a numbered copy. A value that a row lacks is NULL, and an empty one is ''.
select
    line,
    case
        when c{{ layout.named_columns - 1 }} is null
            or c{{ width }} {{ "!= ''" if layout.has_trailing_delimiter else 'is not null' }}
            then format('it has {} values, and the header has {{ width }}', list_count([{% for index in room %}c{{ index }}, {% endfor %}]))
    end as flaw,
    {% for index in range(width) %}
        -- The later lines of a value got numbers too.
        case
            when contains(c{{ index }}, e'\n')
                then regexp_replace(c{{ index }}, {{ ('\\n\\d+[' ~ layout.delimiter ~ ']') | literal }}, e'\n', 'g')
            else c{{ index }}
        end as c{{ index }},
    {% endfor %}
from read_csv(
    {{ file | pattern }},
    columns = {line: 'bigint', {% for index in room %}c{{ index }}: 'text', {% endfor %}},
    delim = {{ layout.delimiter | literal }}, quote = {{ layout.quote | literal }}, escape = {{ layout.quote | literal }},
    auto_detect = false, hive_partitioning = false, header = false, parallel = false, new_line = '\n',
    null_padding = true, nullstr = e'\x01', store_rejects = true, max_line_size = {{ most_bytes }},
    buffer_size = {{ 2 * most_bytes }}
)
