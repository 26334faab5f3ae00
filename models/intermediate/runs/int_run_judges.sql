{{ keep_by('folder_key', 'int_runs') }}

with

spans as (
    select
        steps.folder_key,
        steps.model,
        steps.file,
        max(steps.ts) as last_ts,
        max(steps.line) as last_line
    from {{ due('int_steps') }} as steps
    semi join {{ ref('int_episodes') }} as episodes on steps.episode_key = episodes.episode_key
    where steps.model is not null
    group by steps.folder_key, steps.model, steps.file
)

select
    runs.folder_key,
    case when min(spans.model) over whole != max(spans.model) over whole then spans.model else runs.model end as judge,
    spans.model,
    spans.file,
    spans.last_ts,
    spans.last_line
from {{ due('int_runs') }} as runs
left join spans on runs.folder_key = spans.folder_key
window whole as (partition by runs.folder_key)
