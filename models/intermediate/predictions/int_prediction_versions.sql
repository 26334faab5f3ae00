with

labelled as (
    select
        version_key,
        min(recorded_at) as first_labelled_at
    from {{ ref('int_labels') }}
    where not is_model
    group by version_key
)

select
    datasets.*,
    coalesce(imports.scale, 'probability') as scale,
    coalesce(imports.is_high_safe, false) as is_high_safe,
    imports.doubtful_labels,
    imports.has_own_ids,
    imports.ids_of,
    labelled.first_labelled_at
from {{ ref('datasets') }} as datasets
left join {{ ref('stg_prediction_imports') }} as imports on datasets.folder_key = imports.folder_key
left join labelled on datasets.folder_key = labelled.version_key
where datasets.kind = 'predictions'
