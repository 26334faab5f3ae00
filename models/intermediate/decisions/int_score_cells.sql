{% set sums = [
    'items', 'violations', 'clean', 'violations_mass', 'clean_mass', 'unreached', 'weights',
    'missed_squares', 'missed_products', 'false_blocks_squares', 'false_blocks_products',
] %}

with

scores as (
    select
        series_key,
        risk,
        {% for amount in sums %}
            {{ amount }},
        {% endfor %}
        0 as lost_violations,
        0 as lost_clean
    from {{ ref('int_score_counts') }}

    union all

    select
        series_key,
        risk,
        {% for amount in sums %}
            0 as {{ amount }},
        {% endfor %}
        possible_violations as lost_violations,
        possible_clean as lost_clean
    from {{ ref('int_left_out_items') }}
    where risk is not null
),

on_grid as (
    select
        scores.*,
        {{ grid_fineness('scores.risk', scale_width('series.scale')) }} as fineness
    from scores
    inner join {{ ref('int_item_series') }} as series on scores.series_key = series.series_key
)

select
    series_key,
    {% for amount in sums + ['lost_violations', 'lost_clean'] %}
        cast(sum({{ amount }}) as double) as {{ amount }},
    {% endfor %}
    min(risk) as lowest_risk,
    max(risk) as highest_risk
from on_grid
group by series_key, {{ grid_cell('risk', 'fineness') }}
