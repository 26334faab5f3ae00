{# dbt also renders the hooks for commands such as compile, which must change nothing. #}
{% macro runs_nodes() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'test', 'seed']) }}
{% endmacro %}


{% macro query_value(sql) %}
    {{ return(run_query(sql).rows[0][0]) }}
{% endmacro %}


{% macro text_literal(text) %}
    {{ return("'" ~ text | replace("'", "''") ~ "'") }}
{% endmacro %}


{% macro workspace_files(pattern) %}
    {{ return(text_literal(query_value('select workspace_glob()') ~ '/' ~ pattern)) }}
{% endmacro %}
