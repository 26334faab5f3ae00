select distinct
    episode_key,
    step
from (
    select
        episode_key,
        step
    from {{ ref('stg_checks') }}
    group by episode_key, step, rank, rule_key
    having count(*) > 1
)
-- A repeated step repeats its checks, which is not a second problem.
where episode_key not in (select broken.episode_key from {{ ref('int_broken_sequences') }} as broken)
