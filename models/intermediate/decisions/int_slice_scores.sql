{{ keep_by('series_key', 'int_series_sources', only="scope = 'dataset'") }}

with

scores as (
    select
        series_key,
        source_group,
        slice,
        value,
        null as unit,
        1 as copies,
        null as label,
        cell,
        lowest_risk,
        items,
        0 as labels,
        0 as mass
    from ({{ by_series(ref('int_score_cells')) }})
    where is_in_use

    union all

    select
        series_key,
        source_group,
        slice,
        value,
        unit,
        copies,
        label,
        cell,
        lowest_risk,
        uncounted as items,
        items as labels,
        mass
    from {{ due('int_weighted_scores') }}
),

-- A dataset's groups are slices too.
sliced as (
    select
        scores.*,
        coalesce(scores.slice, '(group)') as slice_name,
        coalesce(scores.value, scores.source_group) as slice_value
    from scores
    semi join {{ ref('int_series') }} as series
        on scores.series_key = series.series_key and series.scope = 'dataset' and series.rule_group = '(all)'
    where coalesce(scores.value, scores.source_group) is not null
)

-- No threshold lies within a cell, so any of its scores tells what becomes of them all.
select
    series_key,
    slice_name as slice,
    slice_value as value,
    unit,
    copies,
    label,
    min(lowest_risk) as risk,
    {{ total('items') }} as items,
    {{ total('labels') }} as labels,
    sum(mass) as mass
from sliced
group by series_key, slice_name, slice_value, unit, copies, label, cell
