-- Rows that repeat a text may be one item seen again, or real traffic that repeats itself. Only --cluster can tell.
with

texts as (
    select
        folder_key,
        line,
        md5(text) as digest
    from {{ ref('stg_items') }}
    where text != ''
),

classes as (
    select
        items.series_key,
        items.label,
        count(*) as labelled_texts,
        count(distinct texts.digest) as distinct_texts
    from {{ ref('int_items') }} as items
    inner join texts on {{ same('items', 'texts', 'folder_key, line') }}
    where items.label is not null and items.cluster is null and not items.is_of_replaced_model
    group by items.series_key, items.label
)

select * from classes
where 2 * distinct_texts < labelled_texts
qualify row_number() over (partition by series_key order by label desc) = 1
