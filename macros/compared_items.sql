{# Query: for each `figure_of`, the items of the reference and of the current version, each with its decision. #}
{% macro compared_items() -%}
    select
        sides.figure_of,
        sides.is_candidate,
        named.item_id,
        coalesce('cluster ' || items.cluster, 'id ' || named.item_id, concat(sides.is_candidate, ' ', items.line)) as unit,
        items.label,
        {{ oriented('items.risk', 'versions.is_high_safe') }} as score,
        strata.weight,
        coalesce(stops.decision, 'allow') as decision
    from ({{ by_series(ref('int_items'), has_periods=true) }}) as items
    inner join (
        {%- for is_candidate, key in [('false', 'reference_key'), ('true', 'series_key')] %}
            select figure_of, {{ is_candidate }} as is_candidate, {{ key }} as series_key
            from {{ ref('int_reference_pairs') }}
            where obstacle is null and kind = 'predictions' and {{ reference() }} is not null
            {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as sides on items.series_key = sides.series_key
    inner join {{ ref('int_prediction_versions') }} as versions on items.folder_key = versions.folder_key
    left join {{ ref('stg_items') }} as named on {{ same('items', 'named', 'folder_key, line') }}
    left join {{ ref('int_strata') }} as strata on {{ is_in_stratum('items', 'strata') }} and strata.population = 'items'
    left join {{ ref('int_reference_stops') }} as stops
        on concat(sides.is_candidate, ' ', sides.figure_of) = stops.side and items.line = stops.line
    where items.is_in_use and items.line is not null
{%- endmacro %}
