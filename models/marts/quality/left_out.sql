with

problems as (
    select * from {{ ref('data_quality') }}
)

select
    kind,
    subject,
    version,
    count(*) as problems,
    count(distinct episode_id) as episodes_left_out,
    count(distinct case when episode_id is null then file || ':' || cast(line as string) end) as rows_left_out,
    {{ sorted_list('reason', ', ') }} as reasons
from problems
group by kind, subject, version
order by kind, subject, version
