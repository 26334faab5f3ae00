{# Opens every source as a relation over its Parquet files, empty and typed where there are none. #}
{% macro open_records() %}
    {% if runs_nodes() %}
        {% do adapter.dispatch('open_records', 'shieldmart')() %}
    {% endif %}
{% endmacro %}


{% macro duckdb__open_records() %}
    {% do run_query('create schema if not exists records') %}
    {% do refuse_incomplete_folders() %}
    {# The manifests are copied, and first: a folder that lands during the build is then in no mart. #}
    {% do run_query('create or replace table records.manifest as ' ~ select_records('manifest')) %}
    {% for table in graph.sources.values() if table.name != 'manifest' %}
        {% do run_query('create or replace view records.' ~ table.name ~ ' as ' ~ select_records(table.name)) %}
    {% endfor %}
{% endmacro %}


{# Unless told that there may be NaN, DuckDB trusts a file's min and max, and would never find one. #}
{% macro select_records(name, options=', can_have_nan = true') %}
    {% set table = graph.sources.values() | selectattr('name', 'equalto', name) | first %}
    {% set kind = '[a-z]*' if table.config.meta.kind == 'any' else table.config.meta.kind %}
    {% set files = record_files(kind ~ '/*/' ~ name) %}
    {% set has_files = query_value('select count(*) > 0 from glob(' ~ files ~ ')') %}
    select
    {% for column in table.columns.values() %}
        cast({{ adapter.quote(column.name) if has_files else 'null' }} as {{ column.data_type }})
            as {{ adapter.quote(column.name) }}{{ ',' if not loop.last }}
    {% endfor %}
    {{ 'from read_parquet(' ~ files ~ ', hive_partitioning = false' ~ options ~ ')' if has_files else 'where false' }}
{% endmacro %}


{% macro refuse_incomplete_folders() %}
    {% set manifests = record_files('[a-z]*/*/manifest') %}
    {% if query_value('select count(*) > 0 from glob(' ~ manifests ~ ')') %}
        {% set newer = query_value(
            'select min(parse_dirpath(filename)) from read_parquet(' ~ manifests
            ~ ', filename = true, union_by_name = true) where format_version > ' ~ record_format_version()
        ) %}
        {% if newer %}
            {% do exceptions.raise_compiler_error(newer ~ ' was written by a newer Shieldmart. Upgrade to read it.') %}
        {% endif %}
    {% endif %}

    {% set find_missing %}
        with present as (
            select parse_dirpath(file) as folder, parse_filename(file, true) as name
            from glob({{ record_files('[a-z]*/*/*') }})
        ),

        declared (kind, name) as (
            values
            {% for table in graph.sources.values() %}
                ('{{ table.config.meta.kind }}', '{{ table.name }}'){{ ',' if not loop.last }}
            {% endfor %}
        ),

        missing as (
            select distinct present.folder, declared.name
            from present
            inner join declared on declared.kind in ('any', parse_filename(parse_dirpath(present.folder)))
            except
            select folder, name from present
        )

        select min(folder || '/' || name || '.parquet') from missing
    {% endset %}
    {% set missing = query_value(find_missing) %}
    {% if missing %}
        {% do exceptions.raise_compiler_error(missing ~ ' is missing. Restore it, or move its folder away.') %}
    {% endif %}
{% endmacro %}


{% macro record_format_version() %}
    {{ return(1) }}
{% endmacro %}


{% macro record_files(pattern) %}
    {{ return(workspace_files('records/' ~ pattern ~ '.parquet')) }}
{% endmacro %}
