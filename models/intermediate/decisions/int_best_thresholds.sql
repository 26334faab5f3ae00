{{ config(meta={'follows': 'budgets'}) }}

with

pairs as (
    select
        pairs.series_key,
        pairs.has_queue,
        series.scale,
        series.is_high_safe,
        {% for side in ['allow', 'block'] %}
            case when pairs.is_replayed then pairs.t_{{ side }} else {{ side }}_side.risk end as {{ side }}_risk,
        {% endfor %}
        '(all)' as rule
    from {{ ref('int_pairs') }} as pairs
    inner join {{ ref('int_series') }} as series on pairs.series_key = series.series_key
    {% for side in ['allow', 'block'] %}
        left join {{ ref('int_threshold_counts') }} as {{ side }}_side
            on pairs.series_key = {{ side }}_side.series_key and pairs.{{ side }}_place = {{ side }}_side.place
    {% endfor %}
    where pairs.is_best
),

-- Convert the pair from ranks to each rule's own scores: find the rule's scores just below and just above each rank.
gaps as (
    {% for side in ['allow', 'block'] %}
        select
            pairs.series_key,
            pairs.has_queue,
            pairs.scale,
            pairs.is_high_safe,
            ranks.rule,
            '{{ side }}' as side,
            max(case when ranks.rank_risk < pairs.{{ side }}_risk then ranks.highest_risk end) as below,
            min(case when ranks.rank_risk > pairs.{{ side }}_risk then ranks.lowest_risk end) as above
        from pairs
        inner join {{ ref('int_rule_ranks') }} as ranks on pairs.series_key = ranks.series_key
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

of_rules as (
    {{ with_thresholds('gaps') }}
)

select
    series_key,
    rule,
    has_queue,
    allow_risk,
    block_risk
from pairs

union all

select
    series_key,
    rule,
    has_queue,
    max(case when side = 'allow' then coalesce(risk, middle) end) as allow_risk,
    max(case when side = 'block' then coalesce(risk, middle) end) as block_risk
from of_rules
group by series_key, rule, has_queue
