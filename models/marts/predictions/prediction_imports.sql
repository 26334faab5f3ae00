with

datasets as (
    select * from {{ ref('int_prediction_versions') }}
),

imports as (
    select * from {{ ref('stg_prediction_imports') }}
)

select
    datasets.dataset,
    datasets.version,
    datasets.observed_at,
    datasets.is_current,
    coalesce(imports.scale, 'probability') as scale,
    coalesce(imports.is_high_safe, false) as is_high_safe,
    imports.doubtful_labels
from datasets
left join imports on datasets.folder_key = imports.folder_key
order by datasets.dataset, datasets.version
