{#
    Krippendorff's alpha is 1 - observed / expected. Observed is the mean distance between two grades of the same item,
    and expected is the mean distance between any two grades.
#}
{% set scale = 'folder_key, criterion' %}

with

ratings as (
    select
        *,
        count(category) over (partition by {{ scale }}, item) as item_grades
    from {{ ref('int_ratings') }}
),

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

panels as (
    select
        {{ scale }},
        count(distinct case when category is not null then rater end) as raters,
        count(distinct case when item_grades > 1 then item end) as items,
        {{ count_where('item_grades > 1 and category is not null') }} as grades,
        {{ count_where('item_grades = 1 and category is not null') }} as unpaired
    from ratings
    group by {{ scale }}
),

-- Each grade's mean distance to the other grades of its item, and to all others.
distances as (
    select
        {{ scale }},
        {{ ratio('item_grades - count(*) over alike_in_item', 'item_grades - 1') }} as observed,
        {{ ratio('count(*) over whole - count(*) over alike', 'count(*) over whole - 1') }} as expected,
        2 * var_samp(level) over item as observed_square,
        2 * var_samp(level) over whole as expected_square
    from ratings
    where item_grades > 1 and category is not null
    window
        whole as (partition by {{ scale }}),
        alike as (partition by {{ scale }}, category),
        item as (partition by {{ scale }}, item),
        alike_in_item as (partition by {{ scale }}, item, category)
),

alphas as (
    select
        {{ scale }},
        1 - {{ ratio('sum(observed)', 'sum(expected)') }} as krippendorff_alpha,
        1 - {{ ratio('sum(observed_square)', 'sum(expected_square)') }} as weighted_alpha
    from distances
    group by {{ scale }}
)

select
    datasets.subject,
    datasets.version,
    panels.criterion,
    datasets.observed_at,
    datasets.is_current,
    panels.raters,
    panels.items,
    panels.grades,
    panels.unpaired,
    alphas.krippendorff_alpha,
    alphas.weighted_alpha,
    case
        when panels.items = 0 then 'no_shared_item'
        when alphas.krippendorff_alpha is null then 'one_grade'
    end as alpha_obstacle
from panels
inner join datasets on panels.folder_key = datasets.folder_key
left join alphas on {{ same('panels', 'alphas', scale) }}
order by datasets.subject, datasets.version, panels.criterion
