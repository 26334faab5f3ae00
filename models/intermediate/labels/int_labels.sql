with

labels as (
    select
        files.subject,
        files.version,
        files.recorded_at,
        labels.*,
        labelers.is_model
    from {{ ref('stg_labels') }} as labels
    inner join {{ ref('datasets') }} as files on labels.folder_key = files.folder_key
    inner join {{ ref('int_labelers') }} as labelers on lower(labels.labeler) = labelers.labeler
    where not files.is_retired
),

versions as (
    select
        datasets.*,
        folders.retired_at
    from {{ ref('datasets') }} as datasets
    inner join {{ ref('int_folders') }} as folders on datasets.folder_key = folders.folder_key
    where datasets.kind in ('predictions', 'ratings')
)

select
    labels.*,
    versions.folder_key as version_key
from labels
left join versions
    on labels.subject_name = versions.subject
        and labels.item_id is not null
        and (labels.subject_version is null or try_cast(labels.subject_version as double) = versions.version)
-- If a predictions dataset and a rubric share the name, a label that names a rule is about the rubric. A label with no
-- version is about the version that was current when the label was imported, whatever is imported or retired later. If
-- there was no version yet, it is about the first.
qualify
    row_number() over (
        partition by labels.folder_key, labels.line
        order by
            (versions.kind = 'ratings') = (labels.rule_text is not null) desc,
            coalesce(versions.retired_at < labels.recorded_at, false) asc,
            case when versions.recorded_at > labels.recorded_at then versions.version else 0 end asc,
            versions.observed_at desc,
            versions.version desc
    ) = 1
