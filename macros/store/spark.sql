{# Opening the records and handing over the marts, on Spark. #}

{% macro spark__open_records() %}
    {% if target.method == 'session' %}
        {# A new session's catalog has forgotten the last build's tables, and their files would be in the way. #}
        {% do run_query('drop schema ' ~ target.schema ~ ' cascade') %}
        {% do run_query('create schema ' ~ target.schema) %}
    {% endif %}
    {% do run_query('create schema if not exists records') %}
    {% for table in graph.sources.values() %}
        {# With a path the table is external, so dropping it deletes no file. #}
        {% do run_query('drop table if exists records.' ~ table.name) %}
        {% set create %}
            create table records.{{ table.name }} (
                {% for column in table.columns.values() %}
                    `{{ column.name }}` {{ column.data_type }}{{ ',' if not loop.last }}
                {% endfor %}
            )
            using parquet
            options (
                path {{ spark_path('records') }}, recursiveFileLookup true, pathGlobFilter '{{ table.name }}.parquet'
            )
        {% endset %}
        {% do run_query(create) %}
    {% endfor %}
    {% set newer = query_value(
        'select min(name) from records.manifest where format_version > ' ~ record_format_version()
    ) %}
    {% if newer %}
        {% do exceptions.raise_compiler_error(newer ~ ' was written by a newer Shieldmart. Upgrade to read it.') %}
    {% endif %}
{% endmacro %}


{# Each build exports to a folder of its own, and build_info goes last, to show that the folder is whole. #}
{% macro spark__publish_marts(nodes) %}
    {% set folder = 'build/spark_marts/' ~ run_started_at.strftime('%Y-%m-%dT%H-%M-%S') %}
    {% set tables = nodes | rejectattr('config.materialized', 'equalto', 'view') %}
    {% for mart in tables | map(attribute='alias') | reject('equalto', 'build_info') | list + ['build_info'] %}
        {% set destination = 'insert overwrite directory ' ~ spark_path(folder ~ '/' ~ mart) ~ ' using parquet' %}
        {% do run_query(destination ~ ' select * from ' ~ target.schema ~ '.' ~ mart) %}
    {% endfor %}
    {{ return(spark_path(folder)) }}
{% endmacro %}


{# Spark's own error names the file. #}
{% macro spark__name_damaged_records() %}
{% endmacro %}


{% macro spark_path(below) %}
    {% set home = env_var('SHIELDMART_HOME', 'data') %}
    {% set root = home if home.startswith('/') or '://' in home else env_var('PWD') ~ '/' ~ home %}
    {{ return("'" ~ (root ~ '/' ~ below) | replace('\\', '\\\\') | replace("'", "\\'") ~ "'") }}
{% endmacro %}


{# `dbt run-operation load_spark_marts`, on the DuckDB target, publishes the newest export as metrics.duckdb. #}
{% macro load_spark_marts() %}
    {% set whole = workspace_files('build/spark_marts/*/build_info/_SUCCESS') %}
    {% set folder = query_value("select max(file).split('/')[-3] from glob(" ~ whole ~ ')') %}
    {% if not folder %}
        {% do exceptions.raise_compiler_error('Spark has exported no marts. Run `dbt build --target spark` first.') %}
    {% endif %}
    {% set marts = graph.nodes.values() | selectattr('config.meta.published') %}
    {% set tables = marts | rejectattr('config.materialized', 'equalto', 'view') %}
    {% do log('Published ' ~ duckdb__publish_marts(tables, 'build/spark_marts/' ~ folder), info=true) %}
{% endmacro %}
