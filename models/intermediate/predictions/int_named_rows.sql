{#
    Rows of two versions are one item if they have the same id and the same `content`. An id alone shows nothing, since
    many files number their rows from 1 every day.
#}

with

versions as (
    select
        datasets.*,
        imports.has_own_ids,
        imports.ids_of
    from {{ ref('int_datasets') }} as datasets
    left join {{ ref('stg_prediction_imports') }} as imports on datasets.folder_key = imports.folder_key
    where
        datasets.kind = 'predictions'
        and datasets.dataset in (select labels.subject_name from {{ ref('int_labels') }} as labels)
),

lines as (
    select
        predictions.folder_key,
        predictions.line,
        bool_or(predictions.label) as label,
        max(predictions.label_source) as label_source
    from {{ ref('stg_predictions') }} as predictions
    semi join versions on predictions.folder_key = versions.folder_key
    group by predictions.folder_key, predictions.line
),

named as (
    select
        versions.dataset,
        versions.version,
        versions.recorded_at,
        versions.ids_of,
        lines.folder_key,
        lines.line,
        {{ row_id('items.item_id', 'lines.line') }} as item_id,
        case when not versions.is_retired then coalesce(lines.label, late.label) end as own_label,
        lines.label_source,
        case
            when items.text != '' then md5(items.text)
            -- In format 2 an id named the same item in every version, and those versions keep their labels.
            when items.line is not null and versions.has_own_ids is null then 'any version'
            else cast(lines.folder_key as string)
        end as own_content
    from lines
    inner join versions on lines.folder_key = versions.folder_key
    left join {{ ref('stg_items') }} as items on {{ same('lines', 'items', 'folder_key, line') }}
    left join {{ ref('stg_late_labels') }} as late on {{ same('lines', 'late', 'folder_key, line') }}
),

-- With --same-items, a row is the item that its id named in the earlier version.
linked as (
    select
        named.*,
        coalesce(origins.own_content, cast(named.ids_of as string), named.own_content) as linked_content
    from named
    left join named as origins on named.ids_of = origins.folder_key and named.item_id = origins.item_id
),

-- A later version that repeats the text of a linked row is that item too.
aliases as (
    select
        dataset,
        item_id,
        own_content,
        min_by(linked_content, version) as content
    from linked
    group by dataset, item_id, own_content
)

select
    linked.dataset,
    linked.version,
    linked.recorded_at,
    linked.folder_key,
    linked.line,
    linked.item_id,
    linked.own_label,
    linked.label_source,
    coalesce(aliases.content, linked.linked_content) as content
from linked
left join aliases on {{ same('linked', 'aliases', 'dataset, item_id') }} and linked.linked_content = aliases.own_content
