{{ keep_by('series_key', 'int_series_sources') }}

-- Rows that repeat a text may be copies of one item, or real traffic that repeats itself. Only --cluster can say which,
-- so rows that have a cluster are not checked.
with

labelled as (
    select
        labelled.folder_key,
        sources.source_key,
        labelled.model,
        labelled.day,
        labelled.label,
        labelled.text_key
    from {{ due('int_labelled_rows', 'folder_key') }} as labelled
    inner join {{ ref('int_sources') }} as sources
        on {{ same('labelled', 'sources', 'folder_key, judge') }}
            and labelled.rule_group is not distinct from sources.source_group
    where labelled.text_key is not null and labelled.cluster is null and not labelled.is_model_label
),

classes as (
    select
        series_key,
        label,
        count(*) as labelled_texts,
        count(distinct text_key) as distinct_texts
    from ({{ by_series('labelled') }})
    where is_in_use
    group by series_key, label
)

select * from classes
where 2 * distinct_texts < labelled_texts
qualify row_number() over (partition by series_key order by label desc) = 1
