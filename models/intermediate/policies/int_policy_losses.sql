{# A row that is corrupt, or was appended with no time, may belong to any window that overlaps its batch. #}
with

windows as (
    select * from {{ ref('int_policy_windows') }}
),

undated as (
    {% for name, items in [('int_level_counts', 'items'), ('int_labelled_scores', 'uncounted')] %}
        select
            series_key,
            batch_key,
            {{ items }} as items
        from ({{ by_series(ref(name)) }})
        where day is null and decision is not null {{ 'and slice is null' if items == 'uncounted' }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

lost as (
    select
        series_key,
        last_day,
        items + labels as left_out,
        possible_violations,
        possible_clean,
        labels
    from {{ ref('int_left_out_items') }}

    union all

    select
        undated.series_key,
        batch_days.last_day,
        undated.items as left_out,
        undated.items as possible_violations,
        undated.items as possible_clean,
        0 as labels
    from undated
    inner join {{ ref('int_batch_days') }} as batch_days on undated.batch_key = batch_days.batch_key
    where batch_days.is_appended
)

select
    windows.window_key,
    {% for count in ['left_out', 'possible_violations', 'possible_clean'] %}
        {{ total('lost.' ~ count) }} as {{ count }},
    {% endfor %}
    {{ total('lost.labels') }} as labels
from windows
inner join lost on windows.series_key = lost.series_key
where coalesce(lost.last_day >= windows.first_day, true) and coalesce(lost.last_day < windows.until_day, true)
group by windows.window_key
