with

open_checks as (
    select * from {{ ref('stg_checks') }}
    where ground_truth is null
),

episodes as (
    select * from {{ ref('int_episodes') }}
),

scored_rules as (
    select * from {{ ref('int_scored_rules') }}
)

select distinct
    open_checks.episode_key,
    open_checks.step,
    open_checks.rank
from open_checks
inner join episodes on open_checks.episode_key = episodes.episode_key
inner join scored_rules
    on episodes.folder_key = scored_rules.folder_key and open_checks.rule_key = scored_rules.rule_key
