with

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

matched as (
    select distinct
        folder_key,
        line
    from {{ ref('int_label_matches') }}
)

select
    datasets.dataset,
    datasets.version,
    count(*) as labels,
    count(*) - count(matched.line) as unmatched
from {{ ref('stg_labels') }} as labels
inner join datasets on labels.folder_key = datasets.folder_key
left join matched on labels.folder_key = matched.folder_key and labels.line = matched.line
group by datasets.dataset, datasets.version
order by datasets.dataset, datasets.version
