{{ config(materialized='view') }}

{% set populations = [
    ("'items'", 'is_proposal'),
    ("'let_through'", 'is_let_through'),
    ('cast(day as string)', 'is_proposal and day is not null'),
] %}

{% for population, is_member in populations %}
    select
        series_key,
        {{ population }} as population,
        {{ part('scorer', 'is_proposal', 'shared_p') }} as part,
        {{ level('shared_p') }} as level,
        cluster,
        is_first_half,
        risk,
        p,
        label,
        is_of_replaced_model,
        items
    from {{ ref('int_item_counts') }}
    where {{ is_member }}

    union all
{% endfor %}

select
    series_key,
    'checks' as population,
    part,
    level,
    cluster,
    null as is_first_half,
    null as risk,
    p,
    label,
    false as is_of_replaced_model,
    items
from {{ ref('int_check_counts') }}
