select
    labels.*,
    versions.folder_key as version_key
from {{ ref('int_labels') }} as labels
inner join {{ ref('int_datasets') }} as versions
    on labels.subject_name = versions.dataset
        and (labels.subject_version is null or try_cast(labels.subject_version as double) = versions.version)
where labels.item_id is not null and versions.kind in ('predictions', 'ratings')
-- Where both kinds have the name, a rule means a rubric. With no version, it is the one that was current when it came.
qualify
    row_number() over (
        partition by labels.folder_key, labels.line
        order by
            (versions.kind = 'ratings') = (labels.rule_text is not null) desc,
            versions.recorded_at <= labels.recorded_at desc,
            versions.is_retired asc,
            versions.observed_at desc,
            versions.version desc
    ) = 1
