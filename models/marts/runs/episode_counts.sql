with

episodes as (
    select * from {{ ref('int_episodes') }}
),

combinations as (
    select
        episode_key,
        decision,
        operator_answer,
        judge_source,
        count(*) as steps
    from {{ ref('stg_steps') }}
    group by all
),

counts as (
    {% for field in ['decision', 'operator_answer', 'judge_source'] %}
        select
            episode_key,
            '{{ field }}' as field,
            {{ field }} as value,
            {{ total('steps') }} as steps
        from combinations
        where {{ field }} is not null
        group by episode_key, {{ field }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    episodes.run_name,
    episodes.episode_id,
    counts.field,
    counts.value,
    counts.steps
from counts
inner join episodes on counts.episode_key = episodes.episode_key
order by episodes.run_name, episodes.episode_id, counts.field, counts.value
