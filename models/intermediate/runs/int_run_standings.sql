with

runs as (
    select * from {{ ref('int_runs') }}
),

judges as (
    select
        folder_key,
        {{ sorted_list('judge', ' + ') }} as judges,
        count(*) > 1 as has_several_judges
    from {{ ref('int_run_judges') }}
    group by folder_key
),

usable as (
    select distinct folder_key from {{ ref('int_episodes') }}
),

-- `shieldmart score-policy` labels its runs `score`. They have no rules, and stand for no configuration.
contenders as (
    select
        runs.folder_key,
        row_number() over (partition by runs.experiment, runs.label order by runs.run_order desc) as recency
    from runs
    inner join usable on runs.folder_key = usable.folder_key
    where runs.label != 'score'
)

select
    runs.*,
    judges.judges,
    judges.has_several_judges,
    contenders.recency is not null as is_contender,
    coalesce(contenders.recency = 1, false) as is_current
from runs
left join judges on runs.folder_key = judges.folder_key
left join contenders on runs.folder_key = contenders.folder_key
