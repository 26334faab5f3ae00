{#
    Makes a model incremental ("kept"). The model `listed_in`, which must be upstream, has a `fingerprint` for each
    value of the column `key`. A build recomputes a key's rows only if its fingerprint has changed. On Spark the model
    is always rebuilt in full. A model that has rows for only some keys can skip the others with `only`, a condition on
    `listed_in`.
#}
{% macro keep_by(key, listed_in, only='true') -%}
    {{ config(
        materialized='kept' if target.type == 'duckdb' else 'table',
        meta={'kept': {'key': key, 'listed_in': listed_in, 'only': only}},
    ) }}
{%- endmacro %}


{#
    Use in place of ref() in a kept model. It gives only the rows of `name` whose key is due to be recomputed. `key`
    selects another column of `listed_in` to filter on. The compiled SQL reads all rows, and shieldmart/store/kept.py
    replaces the marked `true` with the filter.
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
