{{ keep_by('series_key', 'int_series_sources', only="rule_group = '(all)' and scope != 'run' and has_policy") }}

with

labelled as (
    select * from ({{ by_series(due('int_labelled_scores', 'folder_key'), has_periods=true) }})
    where slice is null
),

{% set place = 'series_key, day, decision, part, period, level' %}

stacked as (
    select
        {{ place }},
        null as unit,
        1 as copies,
        null as label,
        items,
        0 as labels
    from ({{ by_series(due('int_level_counts', 'folder_key'), has_periods=true) }})

    union all

    select
        {{ place }},
        case when label is not null then {{ unit_in_series('labelled') }} end as unit,
        case when label is not null then copies else 1 end as copies,
        label,
        uncounted as items,
        case when label is not null then items else 0 end as labels
    from labelled
)

select
    stacked.series_key,
    stacked.day,
    stacked.decision,
    stacked.unit,
    stacked.copies,
    stacked.label,
    {{ total('stacked.items') }} as items,
    {{ total('case when strata.weight is null then stacked.items else 0 end') }} as unreached,
    {{ total('stacked.labels') }} as labels,
    coalesce(sum(stacked.labels * strata.weight), 0) as mass
from stacked
inner join {{ due('int_strata') }} as strata on {{ is_in_stratum('stacked', 'strata') }} and strata.population = 'items'
where stacked.decision is not null and stacked.day is not null
group by stacked.series_key, stacked.day, stacked.decision, stacked.unit, stacked.copies, stacked.label
