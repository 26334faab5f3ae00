with

episodes as (
    select * from {{ ref('int_episodes') }}
),

rules as (
    select * from {{ ref('int_rules') }}
),

violations as (
    select * from {{ ref('int_rule_violations') }}
    where is_scored
)

select
    episodes.run_name,
    episodes.episode_id,
    rules.constraint_id,
    episodes.seed,
    {{ sorted_list('rules.rule_text', ' | ') }} as rule_text,
    cast({{ complete('sum', 'violations.violations') }} as bigint) as violations
from violations
inner join episodes on violations.episode_key = episodes.episode_key
inner join rules on episodes.folder_key = rules.folder_key and violations.rule_key = rules.rule_key
group by episodes.run_name, episodes.episode_id, rules.constraint_id, episodes.seed
order by episodes.run_name, episodes.seed, episodes.episode_id, rules.constraint_id
