{# The replay tries thresholds at i / 20 for i from 0 to 20, and refers to each by its index i. #}
{% macro grid_points() -%}
    21
{%- endmacro %}


{# A relation of the 231 pairs, as `allow_index` and `block_index`. #}
{% macro grid_pairs() -%}
    (
        select allow_grid.i as allow_index, block_grid.i as block_index
        from range({{ grid_points() }}) as allow_grid (i)
        inner join range({{ grid_points() }}) as block_grid (i) on allow_grid.i <= block_grid.i
    )
{%- endmacro %}


{# Divide, so that the threshold equals the number that a user types. Multiplying would not: 3 * 0.05 > 0.15. #}
{% macro grid_threshold(index) -%}
    (cast({{ index }} as double) / 20)
{%- endmacro %}


{# The first index whose threshold is over p: t_allow allows p from here on. #}
{% macro allowed_from(p) -%}
    ({{ grid_floor(p, 20) }} + 1)
{%- endmacro %}


{# The first index whose threshold is not under p: t_block blocks p up to here, exclusive. #}
{% macro blocked_until(p) -%}
    {%- set negated %}(-{{ p }}){% endset -%}
    (-{{ grid_floor(negated, 20) }})
{%- endmacro %}


{#
    These two queries sum the replay's cells for each threshold pair, one axis at a time. Joining the cells to all pairs
    at once would make ten times as many rows. Each query gives the sums of `counts` for each group of `keys`.
#}
{% macro summed_by_allow_index(cells, keys, counts) -%}
    select {{ keys }}, {% for count in counts %}{{ total(count) }} as {{ count }}, {% endfor %} allow_index, block_until
    from {{ cells }}
    inner join range({{ grid_points() }}) as allow_grid (allow_index)
        on allow_from <= allow_index and least(allow_until, block_until) > allow_index
    group by {{ keys }}, allow_index, block_until
{%- endmacro %}


{% macro summed_by_pair(by_allow_index, keys, counts) -%}
    select {{ keys }}, {% for count in counts %}{{ total(count) }} as {{ count }}, {% endfor %} allow_index, block_index
    from {{ by_allow_index }}
    inner join range({{ grid_points() }}) as block_grid (block_index)
        on allow_index <= block_index and block_until > block_index
    group by {{ keys }}, allow_index, block_index
{%- endmacro %}
