with

sources as (
    select distinct
        series_key,
        folder_key,
        judge
    from {{ ref('int_item_sources') }}
),

-- A row with a bad score is set aside for that judge alone.
unreadable as (
    select
        sources.series_key,
        count(distinct concat(problems.folder_key, ':', problems.file, ':', problems.line)) as items
    from sources
    inner join {{ ref('stg_problems') }} as problems on sources.folder_key = problems.folder_key
    anti join {{ ref('stg_predictions') }} as stored
        on {{ same('problems', 'stored', 'folder_key, file') }}
            and problems.line = stored.file_line
            and sources.judge = stored.judge
    group by sources.series_key
),

spoiled as (
    select * from unreadable

    union all

    select
        sources.series_key,
        1 as items
    from sources
    inner join {{ ref('int_bad_predictions') }} as bad on {{ same('sources', 'bad', 'folder_key, judge') }}

    union all

    select
        sources.series_key,
        episodes.steps as items
    from sources
    inner join {{ ref('int_step_totals') }} as episodes on sources.folder_key = episodes.folder_key
    where episodes.episode_key in (select problems.episode_key from {{ ref('int_run_problems') }} as problems)
)

select
    series_key,
    {{ total('items') }} as left_out
from spoiled
group by series_key
