{#
    If a ruling overrides a person's grade, a judge is compared with the ruling. Two people are compared by the grades
    that each gave.
#}
{{ config(materialized='view') }}

with

ratings as (
    select * from {{ ref('int_ratings') }}
)

select
    {% for one, other in [('a', 'b'), ('b', 'a')] %}
        {% set ruling = 'case when not ' ~ other ~ '.is_person then ' ~ one ~ '.ruling end' %}
        {{ one }}.rater as rater_{{ one }},
        coalesce(cast({{ ruling }} as string), {{ one }}.grade) as grade_{{ one }},
        coalesce(cast({{ ruling }} as string), {{ one }}.category) as category_{{ one }},
        coalesce({{ ruling }}, {{ one }}.level) as level_{{ one }},
    {% endfor %}
    a.folder_key,
    a.criterion,
    a.item
from ratings as a
inner join ratings as b on {{ same('a', 'b', 'folder_key, criterion, item') }} and a.rater < b.rater
