with

versions as (
    select * from {{ ref('int_folders') }}
    where kind not in ('runs', 'policies', 'tombstones', 'erasures')
)

select
    kind,
    name as subject,
    cast(row_number() over (partition by kind, name order by recorded_at, folder_key) as int) as version,
    observed_at,
    not is_retired and row_number() over (
        partition by kind, name order by is_retired asc, observed_at desc, recorded_at desc
    ) = 1 as is_current,
    is_retired,
    recorded_at,
    folder_key
from versions
order by kind, subject, version
