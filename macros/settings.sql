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


{#
    The value of a command's flag, or else `default`. The model names its flags under `follows` in its `meta`, and the
    command runs it again on the published marts.
#}
{% macro flag(name, default) -%}
    coalesce(null /* flag: {{ name }} */, {{ default }})
{%- endmacro %}


{% macro budget(name) -%}
    {{ flag(name, number_setting(name)) }}
{%- endmacro %}


{# What the newest work must be no worse than, or NULL. #}
{% macro reference() -%}
    {%- set name = workspace_settings().get('no_worse_than') -%}
    {{ flag('no_worse_than', text_literal(name) if name else 'cast(null as string)') }}
{%- endmacro %}


{# The condition that a row of `experiments` is the one that a command was asked about, or else the newest. #}
{% macro is_asked_about(experiments) -%}
    coalesce({{ flag('experiment', 'cast(null as string)') }} = {{ experiments }}.subject, {{ experiments }}.is_newest)
{%- endmacro %}
