{{ keep_by('series_key', 'int_series_sources') }}

{# For each signal: a row's total, its count of items, and the sum of its units' squared totals. #}
{% set signals = {
    'flagged': ('flagged', 'answered', 'power(flagged, 2) / copies'),
    'unanswered': ('items - answered', 'items', 'power(items - answered, 2) / copies'),
    'score': ('score_roots', 'answered', 'score_squares'),
} %}
{% set key = 'series_key, signal, day' %}

with

-- A unit may span several batches, so sum it across them.
units as (
    select
        counts.series_key,
        counts.day,
        min(counts.policy_key) as policy_key,
        case when min(counts.unit) < 0 then sum(counts.items) else 1 end as copies,
        sum(counts.items) as items,
        sum(counts.answered) as answered,
        sum(counts.flagged) as flagged,
        sum(counts.score_roots) as score_roots,
        case when min(counts.unit) < 0 then sum(counts.score_sum) else power(sum(counts.score_roots), 2) end
            as score_squares
    from ({{ by_series(ref('int_day_units')) }}) as counts
    where counts.rule_group = '(all)'
    group by counts.series_key, counts.day, {{ unit_in_series('counts') }}
),

days as (
    {% for signal, (total, size, squares) in signals.items() %}
        select
            series_key,
            '{{ signal }}' as signal,
            day,
            -- A new policy changes the flagged rate without any shift in the scores, so compare within a policy.
            min(case when '{{ signal }}' = 'flagged' then policy_key end) as policy_key,
            sum(copies) as day_units,
            sum(1e0 * ({{ total }})) as day_total,
            sum(1e0 * {{ size }}) as day_size,
            day_total / day_size as mean,
            {{ ratio('day_units', 'day_units - 1') }} * greatest(
                sum({{ squares }})
                - 2 * mean * {{ unit_products('(' ~ total ~ ')', size) }}
                + mean * mean * {{ unit_products(size, size) }},
                0
            ) as spread
        from units
        where {{ size }} > 0
        group by series_key, day
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Compare each day, and the three days that end with it, with the 14 days before them.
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
                    partition by series_key, signal, policy_key order by day
                    rows between {{ first }} preceding and {{ last }} preceding
                ),
            {% endfor %}
            both_spans as (partition by series_key, signal, policy_key order by day rows {{ length + 13 }} preceding)
    ),
{% endfor %}

windows as (
    select * from windows_of_1
    union all
    select * from windows_of_3
),

-- For a rare event, the plain difference overstates a rise and the arcsine difference a fall. Use the smaller.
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
