{% set signals = {
    'flagged': ('case when p >= t_allow then items else 0 end', 'case when p is null then 0 else items end'),
    'unanswered': ('case when p is null then items else 0 end', 'items'),
    'score': ('items * sqrt(coalesce(p, 0))', 'case when p is null then 0 else items end'),
} %}
{% set key = 'series_key, signal, day' %}

with

counts as (
    select * from {{ ref('int_item_counts') }}
    where is_proposal and day is not null
),

cells as (
    {% for signal, (total, size) in signals.items() %}
        select
            series_key,
            '{{ signal }}' as signal,
            day,
            cluster,
            items,
            cast({{ total }} as double) as total,
            cast({{ size }} as double) as size
        from counts
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Items that have no cluster are units of one, as many `copies` as there are of them.
units as (
    select
        {{ key }},
        items as copies,
        total / items as total,
        size / items as size
    from cells
    where cluster is null

    union all

    select
        {{ key }},
        1 as copies,
        sum(total) as total,
        sum(size) as size
    from cells
    where cluster is not null
    group by {{ key }}, cluster
),

days as (
    select
        {{ key }},
        sum(copies) as day_units,
        sum(copies * total) as day_total,
        sum(copies * size) as day_size,
        day_total / day_size as mean,
        {{ ratio('day_units', 'day_units - 1') }} * greatest(
            sum(copies * total * total) - 2 * mean * sum(copies * total * size)
            + mean * mean * sum(copies * size * size),
            0
        ) as spread
    from units
    where size > 0
    group by {{ key }}
),

-- A day, and the three days that end with it, are each held against the 14 days before them.
{% for length in [1, 3] %}
    windows_of_{{ length }} as (
        select
            {{ key }},
            least(sum(day_units) over recent, coalesce(sum(day_units) over earlier, 0)) as units,
            sum(day_total) over recent / sum(day_size) over recent as recent_mean,
            sum(day_total) over earlier / sum(day_size) over earlier as earlier_mean,
            sum(day_total) over both_spans / sum(day_size) over both_spans as pooled_mean,
            sum(spread) over both_spans / sum(case when spread is not null then day_size end) over both_spans
            * (1 / sum(day_size) over recent + 1 / sum(day_size) over earlier) as variance
        from days
        window
            {% for name, first, last in [('recent', length - 1, 0), ('earlier', length + 13, length)] %}
                {{ name }} as (
                    partition by series_key, signal order by day
                    rows between {{ first }} preceding and {{ last }} preceding
                ),
            {% endfor %}
            both_spans as (partition by series_key, signal order by day rows {{ length + 13 }} preceding)
    ),
{% endfor %}

windows as (
    select * from windows_of_1
    union all
    select * from windows_of_3
),

-- For a rare share, a plain difference overstates a rise and the arcsine's a fall. The smaller of the two counts.
tests as (
    select
        {{ key }},
        least(
            abs(recent_mean - earlier_mean),
            2 * abs(asin(sqrt(recent_mean)) - asin(sqrt(earlier_mean))) * sqrt(pooled_mean * (1 - pooled_mean))
        ) > 3.6e0 * sqrt(variance) + 1e-6 as is_shifted
    from windows
    where {{ has_enough_units('units') }}
)

select
    series_key,
    day,
    bool_or(is_shifted) as is_shifted,
    {{ sorted_list('case when is_shifted then signal end', ', ') }} as shifted
from tests
group by series_key, day
