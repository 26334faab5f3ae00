{{ config(meta={'follows': 'int_reference'}) }}

with

sides as (
    {% for is_later, prefix in [('false', 'reference_'), ('true', '')] %}
        select
            kind,
            subject,
            {{ is_later }} as is_later,
            {{ 'reference_key' if prefix else 'series_key' }} as side_key,
            {{ prefix }}name as side_name,
            p_allow,
            p_block
        from {{ ref('int_contests') }}
        where obstacle is null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

items as (
    select
        sides.subject,
        sides.is_later,
        coalesce('cluster ' || items.cluster, 'id ' || named.item_id, concat(sides.is_later, ' ', items.line)) as unit,
        items.label,
        coalesce(weights.weight, 1) as weight,
        {{ decision('items.p', 'sides.p_allow', 'sides.p_block') }} as decision
    from {{ ref('int_items') }} as items
    inner join sides on items.series_key = sides.side_key and sides.kind = 'predictions'
    left join {{ ref('stg_items') }} as named on {{ same('items', 'named', 'folder_key, line') }}
    left join {{ ref('int_label_weights') }} as weights on {{ weighs('weights', 'items') }}
    where not items.is_of_replaced_model
),

-- An error that was not seen would weigh as much as the labels among which it lies, of either class.
{% for metric, class, wrong in [('missed_rate', 'label', 'allow'), ('false_block_rate', 'not label', 'block')] %}
    {{ metric }}s as (
        select
            subject,
            '{{ metric }}' as metric,
            is_later,
            unit,
            sum(case when {{ class }} and decision = '{{ wrong }}' then weight else 0 end) as total,
            sum(case when {{ class }} then weight else 0 end) as size,
            {{ ratio(
                "sum(sum(weight * weight) filter (where decision = '" ~ wrong ~ "')) over (partition by subject, is_later)",
                "sum(sum(weight) filter (where decision = '" ~ wrong ~ "')) over (partition by subject, is_later)"
            ) }} as error_weight
        from items
        where label is not null
        group by subject, is_later, unit
    ),
{% endfor %}

loads as (
    select
        subject,
        'escalation_rate' as metric,
        is_later,
        'all' as unit,
        {{ count_where("decision = 'escalate'") }} as total,
        count(*) as size,
        null as error_weight
    from items
    group by subject, is_later
),

episodes as (
    select
        sides.subject,
        outcomes.metric,
        sides.is_later,
        case
            when outcomes.seed is null then concat(sides.is_later, ' ', outcomes.repetition)
            else concat(outcomes.seed, ' ', outcomes.repetition)
        end as unit,
        outcomes.total,
        outcomes.size,
        -- An episode that goes wrong has as many violations as those that did.
        {{ ratio('sum(power(outcomes.total, 2)) over whole', 'sum(outcomes.total) over whole') }} as error_weight
    from {{ ref('int_episode_outcomes') }} as outcomes
    inner join sides on outcomes.run_name = sides.side_name and sides.kind = 'runs'
    where outcomes.metric in ('violations_per_episode', 'crash_rate')
    window whole as (partition by outcomes.metric)
)

{% for units in ['missed_rates', 'false_block_rates', 'loads', 'episodes'] %}
    select * from {{ units }}
    where size > 0
    {{ 'union all' if not loop.last }}
{% endfor %}
