{# The value of a var: from `--vars`, else from the workspace's settings.yml, else from dbt_project.yml. #}
{% macro setting(name) %}
    {% set given = workspace_settings() %}
    {{ return(given[name] if name in given and name not in invocation_args_dict.get('vars', {}) else var(name)) }}
{% endmacro %}


{# The same for a number that need not be whole, as SQL. #}
{% macro number_setting(name) -%}
    {{ double_literal(setting(name)) }}
{%- endmacro %}


{% macro double_literal(number) -%}
    cast('{{ number | float }}' as double)
{%- endmacro %}


{# What settings.yml holds. A unit test is about the code, so no workspace has a say in it. #}
{% macro workspace_settings() %}
    {% if not execute or model.resource_type == 'unit_test' %}
        {{ return({}) }}
    {% endif %}
    {{ return(fromyaml(adapter.dispatch('settings_text', 'shieldmart')()) or {}) }}
{% endmacro %}


{# Whether the user gave the var, and not just dbt_project.yml its default. #}
{% macro is_set(name) %}
    {{ return(name in workspace_settings() or name in invocation_args_dict.get('vars', {})) }}
{% endmacro %}
