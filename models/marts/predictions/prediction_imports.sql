with

matches as (
    select * from {{ ref('int_votes') }}
    where not is_model
),

overruled as (
    select
        standing.folder_key,
        count(*) as items
    from matches as standing
    semi join matches as carried
        on {{ same('standing', 'carried', 'folder_key, line') }}
            and carried.is_carried
            and carried.is_latest
            and standing.label != carried.label
    where standing.is_standing and not standing.is_carried
    group by standing.folder_key
)

select
    versions.subject,
    versions.version,
    versions.observed_at,
    versions.is_current,
    versions.scale,
    versions.is_high_safe,
    versions.doubtful_labels,
    coalesce(overruled.items, 0) as label_conflicts
from {{ ref('int_prediction_versions') }} as versions
left join overruled on versions.folder_key = overruled.folder_key
where not versions.is_retired
order by versions.subject, versions.version
