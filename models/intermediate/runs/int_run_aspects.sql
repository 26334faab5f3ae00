with

runs as (
    select * from {{ ref('runs') }}
),

episodes as (
    select * from {{ ref('int_episodes') }}
),

rules as (
    select
        folder_key,
        {{ sorted_list('rule_text', ' | ') }} as rules
    from {{ ref('int_rules') }}
    group by folder_key
),

-- Consecutive seeds share the difference between seed and position, which groups them into ranges.
numbered_seeds as (
    select
        run_name,
        seed,
        cast(seed as decimal(20)) - dense_rank() over (partition by run_name order by seed) as island
    from episodes
    where seed is not null
),

seed_ranges as (
    select
        run_name,
        concat_ws('-', cast(min(seed) as string), cast(nullif(max(seed), min(seed)) as string)) as seed_range
    from numbered_seeds
    group by run_name, island
),

seeds as (
    select
        run_name,
        {{ sorted_list('seed_range', ',') }} as seeds
    from seed_ranges
    group by run_name
),

-- Logs do not state a limit on episode length. Infer it if all episodes that did not crash are equally long.
limits as (
    select
        run_name,
        max(steps) as steps
    from episodes
    where not coalesce(crashed, false)
    group by run_name
    having count(*) > 1 and min(steps) = max(steps)
),

described as (
    select
        runs.run_name,
        runs.model as judge,
        runs.policy,
        coalesce(rules.rules, 'none') as rules,
        coalesce(seeds.seeds, 'none') as seeds,
        cast(coalesce(runs.max_steps, limits.steps) as string) as episode_length
    from runs
    left join rules on runs.folder_key = rules.folder_key
    left join seeds on runs.run_name = seeds.run_name
    left join limits on runs.run_name = limits.run_name
)

{% for aspect in ['judge', 'policy', 'rules', 'seeds', 'episode_length'] %}
    select
        run_name,
        '{{ aspect }}' as aspect,
        {{ aspect }} as value
    from described
    {{ 'union all' if not loop.last }}
{% endfor %}
