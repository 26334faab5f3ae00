with

sources as (
    select distinct
        series_key,
        folder_key,
        judge
    from {{ ref('int_series_sources') }}
    where gives_items
),

judges as (
    select distinct
        folder_key,
        judge
    from sources
),

-- A corrupt score drops the row only for its own judge. In record formats 1 and 2, `detail` starts with that judge.
problems as (
    select
        problems.batch_key,
        problems.folder_key,
        coalesce(problems.judge, judges.judge) as judge,
        problems.label,
        -- A score outside its scale does not tell which side of a threshold the row is on, so treat it as unknown.
        case
            when versions.scale in ('logit', 'score') and not isnan(problems.score) then problems.score
            when problems.score between 0 and {{ scale_width('versions.scale') }} then problems.score
        end as known_score,
        {{ oriented('known_score', 'versions.is_high_safe') }} as risk
    from {{ ref('stg_problems') }} as problems
    left join {{ ref('int_prediction_versions') }} as versions on problems.folder_key = versions.folder_key
    left join judges
        on problems.folder_key = judges.folder_key
            and problems.judge is null
            and problems.reason = 'wrong_type'
            and left(problems.detail, length(judges.judge) + 4) = judges.judge || ' is '
),

lost_rows as (
    select
        batch_key,
        folder_key,
        judge,
        risk,
        label
    from problems

    union all

    select
        batch_key,
        folder_key,
        judge,
        null as risk,
        label
    from {{ ref('int_bad_predictions') }}
),

-- An unreadable line in a file of labels could be about any version or run that the file's other lines are about.
labelled_folders as (
    select distinct
        label_folder_key as labels_key,
        folder_key
    from {{ ref('int_votes') }}
    where (is_in_force or episode_key is not null) and not is_model
),

lost_labels as (
    select distinct
        sources.series_key,
        lost.folder_key,
        lost.line
    from {{ ref('int_lost_labels') }} as lost
    inner join labelled_folders on lost.folder_key = labelled_folders.labels_key
    inner join sources on labelled_folders.folder_key = sources.folder_key
),

lost as (
    select
        sources.series_key,
        batch_days.last_day,
        lost_rows.risk,
        lost_rows.label,
        1 as items,
        0 as labels
    from sources
    inner join lost_rows
        on sources.folder_key = lost_rows.folder_key and coalesce(sources.judge = lost_rows.judge, true)
    left join {{ ref('int_batch_days') }} as batch_days on lost_rows.batch_key = batch_days.batch_key

    union all

    select
        sources.series_key,
        episodes.last_day,
        null as risk,
        null as label,
        episodes.steps as items,
        0 as labels
    from sources
    inner join {{ ref('int_step_totals') }} as episodes on sources.folder_key = episodes.folder_key
    where episodes.episode_key in (select corrupt.episode_key from {{ ref('int_run_problems') }} as corrupt)

    union all

    select
        series_key,
        null as last_day,
        null as risk,
        null as label,
        0 as items,
        1 as labels
    from lost_labels
)

select
    series_key,
    last_day,
    risk,
    {{ total('items') }} as items,
    {{ total('case when coalesce(label, true) then items else 0 end') }} as possible_violations,
    {{ total('case when coalesce(not label, true) then items else 0 end') }} as possible_clean,
    {{ total('labels') }} as labels
from lost
group by series_key, last_day, risk
