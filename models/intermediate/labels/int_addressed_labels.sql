select
    labels.*,
    versions.folder_key as version_key
from {{ ref('int_labels') }} as labels
inner join {{ ref('int_datasets') }} as versions
    on labels.subject_name = versions.dataset
        and (labels.subject_version is null or try_cast(labels.subject_version as double) = versions.version)
inner join {{ ref('int_folders') }} as folders on versions.folder_key = folders.folder_key
where labels.item_id is not null and versions.kind in ('predictions', 'ratings')
-- Where both kinds have the name, a rule means a rubric. With no version, a label is about the one that was current
-- when it came, whatever is imported or retired later. If there was none yet, it is about the first.
qualify
    row_number() over (
        partition by labels.folder_key, labels.line
        order by
            (versions.kind = 'ratings') = (labels.rule_text is not null) desc,
            coalesce(folders.retired_at < labels.recorded_at, false) asc,
            case when versions.recorded_at > labels.recorded_at then versions.version else 0 end asc,
            versions.observed_at desc,
            versions.version desc
    ) = 1
