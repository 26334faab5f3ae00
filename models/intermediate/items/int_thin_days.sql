{#
    Items that were appended after the labelling had a smaller chance of being labelled. This finds the day from which
    the share of the labels falls furthest short of the share of the items. By chance, a gap of 2 / sqrt(labels) occurs
    in under one dataset in a thousand.
#}
with

sources as (
    select * from {{ ref('int_sources') }}
    where rule_key is null and not is_complete
),

counts as (
    select
        source_key,
        day,
        items,
        0 as labels
    from {{ ref('int_day_units') }}

    union all

    select
        source_key,
        day,
        0 as items,
        items as labels
    from {{ ref('int_labelled_scores') }}
    where slice is null and label is not null and day is not null
),

days as (
    select
        sources.folder_key,
        sources.judge,
        counts.day,
        sum(counts.items) as items,
        sum(counts.labels) as labels
    from counts
    inner join sources on counts.source_key = sources.source_key
    group by sources.folder_key, sources.judge, counts.day
),

gaps as (
    select
        folder_key,
        day,
        sum(labels) over whole as all_labels,
        sum(labels) over since as labels_since,
        {{ ratio('sum(items) over since', 'sum(items) over whole') }} - {{ ratio('labels_since', 'all_labels') }} as gap
    from days
    window
        whole as (partition by folder_key, judge),
        since as (partition by folder_key, judge order by day desc rows unbounded preceding)
)

select
    folder_key,
    day as first_day
from gaps
where gap > 0.1e0 and gap * gap * all_labels > 4
qualify row_number() over (partition by folder_key order by gap desc, day desc) = 1
