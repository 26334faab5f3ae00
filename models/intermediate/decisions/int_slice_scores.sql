{{ keep_by('series_key', 'int_series_sources', only="scope != 'run'") }}

with

series as (
    select * from {{ due('int_item_series') }}
    where scope != 'run' and not is_replayed
),

scores as (
    select
        scores.*,
        series.rule_group,
        series.first_day,
        series.last_day
    from ({{ decision_scores() }}) as scores
    inner join series on scores.series_key = series.series_key
),

-- A dataset's groups are slices too, and so are its last 7 and 28 days, if it has older ones.
-- Those of the last 7 days on which the scores shifted are one more.
sliced as (
    select
        *,
        coalesce(slice, '(group)') as slice_name,
        coalesce(value, source_group) as slice_value
    from scores
    where rule_group = '(all)' and coalesce(value, source_group) is not null

    {% for days in [7, 28] %}
        union all

        select
            *,
            '(days)' as slice_name,
            'the last {{ days }}' as slice_value
        from scores
        where slice is null and day > last_day - {{ days }} and first_day <= last_day - {{ days }}
    {% endfor %}

    union all

    select
        scores.*,
        '(days)' as slice_name,
        'the shifted' as slice_value
    from scores
    inner join {{ ref('int_day_shifts') }} as shifts on {{ same('scores', 'shifts', 'series_key, day') }}
    where scores.slice is null and shifts.is_shifted and scores.day > scores.last_day - 7
)

-- No threshold lies inside a cell, so the cell's lowest score gets the same decision as all its other scores.
select
    series_key,
    slice_name as slice,
    slice_value as value,
    unit,
    copies,
    label,
    is_answered,
    min(lowest_risk) as risk,
    {{ total('items') }} as items,
    {{ total('labels') }} as labels,
    sum(mass) as mass
from sliced
group by series_key, slice_name, slice_value, unit, copies, label, is_answered, cell
