{{ config(meta={'follows': 'reference'}) }}

with

sides as (
    {% for is_candidate, prefix in [('false', 'reference_'), ('true', '')] %}
        select
            kind,
            figure_of,
            {{ is_candidate }} as is_candidate,
            {{ prefix }}name as side_name
        from {{ ref('int_reference_pairs') }}
        where obstacle is null and {{ reference() }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

items as (
    {{ compared_items() }}
),

-- Give unobserved errors the mean weight of the labels, of either class, that got the same decision.
{% for metric, class, wrong in [('missed_rate', 'label', 'allow'), ('false_block_rate', 'not label', 'block')] %}
    {{ metric }}s as (
        select
            figure_of,
            '{{ metric }}' as metric,
            is_candidate,
            unit,
            sum(case when {{ class }} and decision = '{{ wrong }}' then weight else 0 end) as total,
            sum(case when {{ class }} then weight else 0 end) as size,
            {{ ratio(
                "sum(sum(weight * weight) filter (where decision = '" ~ wrong ~ "')) over (partition by figure_of, is_candidate)",
                "sum(sum(weight) filter (where decision = '" ~ wrong ~ "')) over (partition by figure_of, is_candidate)"
            ) }} as error_weight
        from items
        where label is not null
        group by figure_of, is_candidate, unit
    ),
{% endfor %}

loads as (
    select
        figure_of,
        'escalation_rate' as metric,
        is_candidate,
        'all' as unit,
        {{ count_where("decision = 'escalate'") }} as total,
        count(*) as size,
        null as error_weight
    from items
    group by figure_of, is_candidate
),

episodes as (
    select
        sides.figure_of,
        outcomes.metric,
        sides.is_candidate,
        outcomes.unit,
        outcomes.total,
        outcomes.size,
        null as error_weight
    from {{ ref('int_episode_outcomes') }} as outcomes
    inner join sides on outcomes.run_name = sides.side_name and sides.kind = 'runs'
    where outcomes.metric in ('violations_per_episode', 'crash_rate')
)

{% for units in ['missed_rates', 'false_block_rates', 'loads', 'episodes'] %}
    select * from {{ units }}
    where size > 0
    {{ 'union all' if not loop.last }}
{% endfor %}
