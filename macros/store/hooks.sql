{# What happens before and after a build. duckdb.sql and spark.sql have each engine's part. #}

{% macro open_records() %}
    {% if runs_nodes() %}
        {% do adapter.dispatch('open_records', 'shieldmart')() %}
    {% endif %}
{% endmacro %}


{# Publishes only if all of Shieldmart's own nodes ran and passed. The nodes of a host project are ignored. #}
{% macro publish(results) %}
    {% if runs_nodes() %}
        {% set ours = results | selectattr('node.package_name', 'equalto', 'shieldmart') | list %}
        {% if ours | rejectattr('status', 'in', ['success', 'pass', 'warn', 'no-op']) | list %}
            {% do log('Not published: the build failed. metrics.duckdb is as it was.', info=true) %}
        {% elif not is_whole_build(ours) %}
            {% do log('Not published: only a whole `dbt build` publishes. metrics.duckdb is as it was.', info=true) %}
        {% else %}
            {% set nodes = ours | map(attribute='node') | rejectattr('resource_type', 'equalto', 'unit_test') | list %}
            {% do log('Published ' ~ adapter.dispatch('publish_marts', 'shieldmart')(nodes), info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Unit tests look at the code and not at the data, so a whole build may leave them out. #}
{% macro is_whole_build(results) %}
    {% set ran = results | map(attribute='node.unique_id') | list %}
    {% set left_out = graph.nodes.values()
        | selectattr('package_name', 'equalto', 'shieldmart')
        | selectattr('resource_type', 'in', ['model', 'seed', 'test'])
        | rejectattr('config.materialized', 'equalto', 'ephemeral')
        | rejectattr('unique_id', 'in', ran)
        | list
    %}
    {{ return(not left_out and not invocation_args_dict.get('empty')) }}
{% endmacro %}


{# dbt also renders the hooks for commands such as compile, which must change nothing. #}
{% macro runs_nodes() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'test', 'seed']) }}
{% endmacro %}


{% macro record_tables() %}
    {{ return(graph.sources.values() | selectattr('schema', 'equalto', 'shieldmart_records') | list) }}
{% endmacro %}


{% macro query_value(sql) %}
    {{ return(run_query(sql).rows[0][0]) }}
{% endmacro %}
