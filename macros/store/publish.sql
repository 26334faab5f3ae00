{#
    Any open reader locks a writer out of a DuckDB file, so dbt builds in a private one. After a whole,
    green build the marts are copied to a new file, which then takes the place of metrics.duckdb.
#}
{% macro publish(results) %}
    {% if runs_nodes() %}
        {% set has_failed = results | rejectattr('status', 'in', ['success', 'pass', 'warn', 'no-op']) | list %}
        {% if has_failed %}
            {% do log('Not published: the build failed. metrics.duckdb is as it was.', info=true) %}
            {% do adapter.dispatch('name_damaged_records', 'shieldmart')() %}
        {% elif not is_whole_build(results) %}
            {% do log('Not published: only a whole `dbt build` publishes. metrics.duckdb is as it was.', info=true) %}
        {% else %}
            {% set marts = results | map(attribute='node') | selectattr('config.meta.published') %}
            {% do log('Published ' ~ adapter.dispatch('publish_marts', 'shieldmart')(marts), info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Unit tests look at the code and not at the data, so a whole build may leave them out. #}
{% macro is_whole_build(results) %}
    {% set ran = results | map(attribute='node.unique_id') | list %}
    {% set needed = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed', 'test']) %}
    {% set left_out = needed | map(attribute='unique_id') | reject('in', ran) | list %}
    {{ return(not left_out and not invocation_args_dict.get('empty')) }}
{% endmacro %}


{# `exported` names a folder of the workspace that holds the marts as Parquet, to be published instead. #}
{% macro duckdb__publish_marts(nodes, exported=none) %}
    {% set copy %}
        {# BI drivers on DuckDB 1.x cannot read a newer storage format. #}
        attach {{ text_literal(query_value('select stage_marts()')) }} as staged (storage_version 'v1.0.0');
        begin;
        {% for node in nodes %}
            {% set is_view = node.config.materialized == 'view' %}
            {% if is_view %}
                create view staged.{{ node.alias }} as {{ standalone_sql(node) }};
            {% elif exported %}
                create table staged.{{ node.alias }} as
                from read_parquet(
                    {{ workspace_files(exported ~ '/' ~ node.alias ~ '/*.parquet') }}, hive_partitioning = false
                )
                order by all;
            {% else %}
                create table staged.{{ node.alias }} as from {{ node.relation_name }};
            {% endif %}
            comment on {{ 'view' if is_view else 'table' }} staged.{{ node.alias }} is {{ text_literal(node.description | trim) }};
            {% for column in node.columns.values() %}
                comment on column staged.{{ node.alias }}."{{ column.name }}"
                is {{ text_literal(column.description | trim) }};
            {% endfor %}
        {% endfor %}
        commit;
        checkpoint staged;
        detach staged;
    {% endset %}
    {% do run_query(copy) %}
    {{ return(query_value('select swap_in_marts()')) }}
{% endmacro %}


{# A published view cannot see the private database. It reads the published marts and the Parquet files. #}
{% macro standalone_sql(node) %}
    {% set view = namespace(sql=node.compiled_code.replace('"' ~ node.database ~ '"."' ~ node.schema ~ '".', '')) %}
    {% for table in graph.sources.values() if table.unique_id in node.depends_on.nodes %}
        {% set view.sql = view.sql.replace(table.relation_name, '(' ~ select_records(table.name, options='') ~ ')') %}
    {% endfor %}
    {{ return(view.sql) }}
{% endmacro %}


{% macro duckdb__name_damaged_records() %}
    {% for file in (query_value('select damaged_records()') or '').splitlines() %}
        {% do log(file ~ ' is damaged. Restore it, or move its folder away.', info=true) %}
    {% endfor %}
{% endmacro %}
