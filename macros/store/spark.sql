{# Opening the records and handing over the marts, on Spark. #}

{% macro spark__open_records() %}
    {% set catalog = run_query('set spark.sql.catalogImplementation').rows[0][1] %}
    {% if catalog == 'in-memory' and target.schema == 'shieldmart' %}
        {# A new session's catalog has forgotten the last build's tables, and their files would be in the way. #}
        {% do run_query('drop schema ' ~ target.schema ~ ' cascade') %}
        {% do run_query('create schema ' ~ target.schema) %}
    {% endif %}
    {% do run_query('create schema if not exists shieldmart_records') %}
    {% for table in record_tables() %}
        {# Spark gives NULL for a column that an older file lacks. #}
        {% call external_table(table.name ~ '_files') %}
            (
                {% for column in table.columns.values() %}
                    `{{ column.name }}` {{ column.data_type }}{{ ',' if not loop.last }}
                {% endfor %}
            )
            using parquet
            options (
                path {{ spark_path('records') }}, recursiveFileLookup true, pathGlobFilter '{{ table.name }}.parquet',
                'parquet.page.verify-checksum.enabled' true
            )
        {% endcall %}
    {% endfor %}
    {% for table in record_tables() %}
        {% do run_query('create or replace view shieldmart_records.' ~ table.name ~ ' as ' ~ with_folder_keys(table)) %}
    {% endfor %}
    {% call external_table('settings') %}
        (value string) using text options (path {{ spark_path('') }}, pathGlobFilter 'settings.yml', wholetext true)
    {% endcall %}
    {% do run_query('create schema if not exists shieldmart_settings') %}
    {% set create_settings %}
        create or replace view shieldmart_settings.settings as
        select * from (select '' as setting, '' as entry, '' as field, '' as value) where false
        {% for name, value in (fromyaml(query_value(spark_settings())) or {}).items() %}
            {{ setting_rows([name], value) }}
        {% endfor %}
    {% endset %}
    {% do run_query(create_settings) %}

    {% set find_newer %}
        select min(name) from shieldmart_records.manifest_files where format_version > {{ record_format_version() }}
    {% endset %}
    {% set newer = query_value(find_newer) %}
    {% if newer %}
        {% do exceptions.raise_compiler_error(newer ~ ' was written by a newer Shieldmart. Upgrade to read it.') %}
    {% endif %}

    {% set find_copies %}
        select min(files) from (
            select concat(min(_metadata.file_path), ' and ', max(_metadata.file_path)) as files
            from shieldmart_records.manifest_files
            group by folder_key
            having count(*) > 1
        )
    {% endset %}
    {% set copies = query_value(find_copies) %}
    {% if copies %}
        {% do exceptions.raise_compiler_error(copies ~ ' are in copies of one record folder. Move one out.') %}
    {% endif %}
{% endmacro %}


{# Adds to each row the keys of the folder that it is from, as `select_source` in shieldmart/store/sources.py does. #}
{% macro with_folder_keys(table) %}
    {% set folder = "regexp_replace(_metadata.file_path, '[^/]*$', '') as in_folder" %}
    select
        {% for name in table.columns %}stored.`{{ name }}`, {% endfor %}
        {% if 'folder_key' not in table.columns %}coalesce(manifest.extends, manifest.folder_key) as folder_key,{% endif %}
        manifest.folder_key as batch_key
    from (select *, {{ folder }} from shieldmart_records.{{ table.name }}_files) as stored
    inner join (select *, {{ folder }} from shieldmart_records.manifest_files) as manifest using (in_folder)
{% endmacro %}


{# With a path a table is external, so dropping it deletes no file. #}
{% macro external_table(name) %}
    {% do run_query('drop table if exists shieldmart_records.' ~ name) %}
    {% do run_query('create table shieldmart_records.' ~ name ~ caller()) %}
{% endmacro %}


{% macro record_format_version() %}
    {% set versions = [1] %}
    {% for table in record_tables() %}
        {% for part in [table] + table.columns.values() | list %}
            {% do versions.append(part.config.meta.get('since', 1)) %}
        {% endfor %}
    {% endfor %}
    {{ return(versions | max) }}
{% endmacro %}


{#
    The rows of the source `settings` for one value and its parts, as `rows_of` in shieldmart/store/settings.py gives
    them.
#}
{% macro setting_rows(path, value) %}
    {% set has_parts = value is iterable and value is not string %}
    union all select
        {% for place in range(3) %}{{ text_literal(path[place]) if place < path | length else 'null' }}, {% endfor %}
        {{ 'null' if has_parts or value is none else text_literal(value) }}
    {% for part in (value if has_parts else []) %}
        {{ setting_rows(path + [part], value[part]) if value is mapping else setting_rows(path + [loop.index0], part) }}
    {% endfor %}
{% endmacro %}


{% macro spark_settings() %}
    select coalesce(max(value), '') as text from shieldmart_records.settings
{% endmacro %}


{#
    Each build exports to its own folder. The manifest is written last, to mark the export as complete. The views are as
    large as the records, so only the test that compares the two engines exports them.
#}
{% macro spark__publish_marts(nodes) %}
    {% set folder = 'build/spark_marts/' ~ run_started_at.strftime('%Y-%m-%dT%H-%M-%S') %}
    {% set skipped = [] if var('export_views', false) else ['view'] %}
    {% for mart in nodes if mart.config.meta.get('published') and mart.config.materialized not in skipped %}
        {% do export(folder, mart.alias, 'select * from ' ~ mart.relation_name) %}
    {% endfor %}
    {% do export(folder, 'settings', spark_settings()) %}
    {% do export(folder, 'manifest', 'select * from shieldmart_records.manifest_files') %}
    {{ return(spark_path(folder)) }}
{% endmacro %}


{% macro export(folder, name, query) %}
    {% do run_query('insert overwrite directory ' ~ spark_path(folder ~ '/' ~ name) ~ ' using parquet ' ~ query) %}
{% endmacro %}


{% macro spark_path(below) %}
    {% set home = env_var('SHIELDMART_HOME', 'data') %}
    {% set root = home if home.startswith('/') or '://' in home else env_var('PWD') ~ '/' ~ home %}
    {{ return(text_literal(root ~ '/' ~ below)) }}
{% endmacro %}
