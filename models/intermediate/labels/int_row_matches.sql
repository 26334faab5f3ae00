{{ keep_by('folder_key', 'int_folder_inputs') }}

{% set item = 'subject, item_id, content' %}

with

labels as (
    select labels.* from {{ ref('int_labels') }} as labels
    semi join {{ due('int_folder_inputs') }} as folders on labels.version_key = folders.folder_key
),

ids as (
    select distinct
        subject_name as subject,
        item_id
    from labels
),

items as (
    {{ rows_named_by('ids') }}
),

given as (
    select
        {{ label_columns('labels') }},
        false as is_own,
        labels.version_key,
        items.version,
        items.subject,
        items.item_id,
        items.content
    from labels
    inner join items on labels.version_key = items.folder_key and labels.item_id = items.item_id
),

own_labels as (
    select
        folder_key,
        line,
        label,
        label_source
    from {{ due('stg_predictions') }}
    where label is not null

    union all

    select
        folder_key,
        line,
        label,
        'imported' as label_source
    from {{ due('stg_late_labels') }}
),

-- A label from the dataset's own file needs a row here only if a later label competes with it.
own as (
    select distinct
        cast(null as bigint) as label_folder_key,
        cast(null as bigint) as label_line,
        own_labels.label,
        own_labels.label_source as labeler,
        coalesce(labelers.is_model, false) as is_model,
        false as is_ruling,
        cast(null as timestamp) as labelled_at,
        items.recorded_at,
        true as is_own,
        items.folder_key as version_key,
        items.version,
        items.subject,
        items.item_id,
        items.content
    from own_labels
    inner join items on {{ same('own_labels', 'items', 'folder_key, line') }}
    semi join given on {{ same('items', 'given', item) }}
    left join {{ ref('int_labelers') }} as labelers on lower(own_labels.label_source) = labelers.labeler
    where not items.is_retired
),

rivals as (
    select * from given
    union all
    select * from own
),

answers as (
    select
        *,
        coalesce(version < max(case when is_own and not is_model then version end) over whole, false) as is_outdated,
        coalesce(version > min(case when not is_own and not is_model then version end) over whole, false) as outdates
    from rivals
    window whole as (partition by {{ item }})
)

-- An imported label applies to its item in every version. A label from a dataset's own file carries over only if it
-- supersedes a label that was imported for an earlier version.
select
    answers.*,
    answers.version_key != twins.folder_key as is_carried,
    twins.folder_key,
    twins.line
from answers
inner join items as twins on {{ same('answers', 'twins', item) }}
where not answers.is_own or answers.outdates or answers.version_key = twins.folder_key
