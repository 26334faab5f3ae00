{% set item = 'dataset, item_id, content' %}

with

items as (
    select * from {{ ref('int_named_rows') }}
),

given as (
    select
        {{ label_columns('labels') }},
        false as is_own,
        labels.version_key,
        items.version,
        items.dataset,
        items.item_id,
        items.content
    from {{ ref('int_addressed_labels') }} as labels
    inner join items on labels.version_key = items.folder_key and labels.item_id = items.item_id
),

-- A file's own label needs a row here only where a later label is its rival.
own as (
    select
        cast(null as bigint) as folder_key,
        cast(null as bigint) as line,
        items.own_label as label,
        items.label_source as labeler,
        coalesce(labelers.is_model, false) as is_model,
        false as is_ruling,
        cast(null as timestamp) as labelled_at,
        items.recorded_at,
        true as is_own,
        items.folder_key as version_key,
        items.version,
        items.dataset,
        items.item_id,
        items.content
    from items
    semi join given on {{ same('items', 'given', item) }}
    left join {{ ref('int_labelers') }} as labelers on lower(items.label_source) = labelers.labeler
    where items.own_label is not null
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
),

-- A later label reaches its item in every version. A file's own goes along only to replace one that it has outdated.
matches as (
    select
        {{ label_columns('answers') }},
        answers.is_own,
        answers.is_outdated,
        answers.version_key != twins.folder_key as is_carried,
        answers.version_key,
        twins.folder_key as row_folder_key,
        twins.line as row_line
    from answers
    inner join items as twins on {{ same('answers', 'twins', item) }}
    where not answers.is_own or answers.outdates or answers.version_key = twins.folder_key
),

ruled as (
    {{ with_standing_label('matches', 'row_folder_key, row_line') }}
)

select * from ruled
