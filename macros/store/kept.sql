{#
    Makes a model incremental. The model `listed_in`, which must be upstream of it, has a `fingerprint` for each value of
    the column `key`. A build computes the rows of a key again only when that has changed. Spark builds it whole.
    A model that has rows for only some keys can spare itself the others, with `only`, a condition on the list.
#}
{% macro keep_by(key, listed_in, only='true') -%}
    {{ config(
        materialized='kept' if target.type == 'duckdb' else 'table',
        meta={'kept': {'key': key, 'listed_in': listed_in, 'only': only}},
    ) }}
{%- endmacro %}


{#
    In a kept model: the rows of another whose work is due, by the same key or by another `key` of the list. As compiled,
    this is all of them. shieldmart/store/kept.py puts the condition in.
#}
{% macro due(name, key=none) -%}
    {%- set own_key = config.meta_get('kept', {}).key if execute -%}
    (select * from {{ ref(name) }} where true /* due: {{ key or own_key }} */)
{%- endmacro %}


{% materialization kept, adapter='duckdb' %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {{ run_hooks(pre_hooks) }}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {% call statement('main') %}select 1{% endcall %}
    {% do adapter.commit() %}

    {% set listing = graph.nodes['model.shieldmart.' ~ config.meta_get('kept').listed_in] %}
    {% set is_whole = should_full_refresh() or not (existing and existing.is_table) %}
    {% do write(sql) %}
    {% do shieldmart.call_plugin('keep', entries=[model, listing], is_whole=is_whole) %}

    {% call statement('finish') %}select 1{% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
