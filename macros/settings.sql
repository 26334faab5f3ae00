{#
    The value of a setting, as SQL. It is read when the query runs, so one compiled model serves every workspace. If
    settings.yml does not give it, the value is the var in dbt_project.yml, or NULL if there is no such var.
#}
{% macro setting(name, type='double') -%}
    {%- set default = 'null' if var(name, none) is none else text_literal(var(name)) -%}
    (select cast(coalesce(max(value), {{ default }}) as {{ type }}) from {{ given_settings(name) }})
{%- endmacro %}


{# Whether the user gave the setting, as opposed to its default coming from dbt_project.yml. #}
{% macro is_set(name) -%}
    {{ 'true' if is_in_vars(name) else '(select count(*) > 0 from ' ~ given_settings(name) ~ ')' }}
{%- endmacro %}


{#
    The rows of stg_settings for one setting. `--vars` overrides settings.yml. A unit test gets no rows, so that its
    result does not depend on a workspace's settings.
#}
{% macro given_settings(name) -%}
    {%- if model.resource_type == 'unit_test' -%}
        (select '' as entry, '' as field, '' as value where false)
    {%- else -%}
        (select * from {{ ref('stg_settings') }} where {{ 'false' if is_in_vars(name) else "setting = '" ~ name ~ "'" }})
    {%- endif -%}
{%- endmacro %}


{% macro is_in_vars(name) %}
    {{ return(name in invocation_args_dict.get('vars', {})) }}
{% endmacro %}


{#
    The value of a command's flag, or else `default`. The model names its group of flags under `follows` in its `meta`.
    The command then reruns the model's query on the marts, with the flag's value in place of the null.
#}
{% macro flag(name, default) -%}
    coalesce(null /* flag: {{ name }} */, {{ default }})
{%- endmacro %}


{# The reference of `--no-worse-than`, which is a run's name or DATASET@VERSION, or NULL if there is none. #}
{% macro reference() -%}
    {{ flag('no_worse_than', setting('no_worse_than', 'string')) }}
{%- endmacro %}


{# The condition that a row of `experiments` is the one that a command was asked about, or else the newest. #}
{% macro is_asked_about(experiments) -%}
    coalesce({{ flag('experiment', 'cast(null as string)') }} = {{ experiments }}.subject, {{ experiments }}.is_newest)
{%- endmacro %}
