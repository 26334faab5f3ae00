{# On DuckDB these hooks call into Python, which runs the same code as a refresh does. #}

{% macro duckdb__open_records() %}
    {% if not query_value("select count(*) from duckdb_functions() where function_name = 'shieldmart'") %}
        {% do exceptions.raise_compiler_error(
            'Shieldmart needs its plugin. Add `plugins: [{module: shieldmart.dbt_plugin}]` to this target in profiles.yml.'
        ) %}
    {% endif %}
    {% do call_plugin('open') %}
{% endmacro %}


{% macro duckdb__publish_marts(nodes) %}
    {% set entries = graph.sources.values() | selectattr('package_name', 'equalto', 'shieldmart') | list %}
    {% for node in nodes %}
        {% do entries.append(node.to_dict()) %}
    {% endfor %}
    {{ return(call_plugin('publish', entries=entries, has_vars=invocation_args_dict.get('vars', {}) != {})) }}
{% endmacro %}


{# `dbt run-operation load_spark_marts` publishes Spark's newest export as metrics.duckdb. #}
{% macro load_spark_marts() %}
    {% set models = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed']) | list %}
    {# `check` and `status` rerun these two models, so they need them compiled for DuckDB. #}
    {% for name in ['int_bars', 'policy_alarms'] %}
        {% set rules = graph.nodes['model.shieldmart.' ~ name] %}
        {% do models.append(dict(rules, compiled_code=render(rules.raw_code))) %}
    {% endfor %}
    {% do log('Published ' ~ shieldmart.call_plugin('publish_export', entries=models), info=true) %}
{% endmacro %}


{# Calls the method of this name in shieldmart/dbt_plugin.py. #}
{% macro call_plugin(action) %}
    {% set call %}
        select shieldmart('{{ action }}', {{ shieldmart.text_literal(tojson(kwargs)) }})
    {% endset %}
    {% set reply = fromjson(shieldmart.query_value(call)) %}
    {% if 'error' in reply %}
        {% do exceptions.raise_compiler_error(reply.error) %}
    {% endif %}
    {{ return(reply.answer) }}
{% endmacro %}
