select
    datasets.*,
    coalesce(imports.scale, 'probability') as scale,
    coalesce(imports.is_high_safe, false) as is_high_safe,
    imports.doubtful_labels
from {{ ref('int_datasets') }} as datasets
left join {{ ref('stg_prediction_imports') }} as imports on datasets.folder_key = imports.folder_key
where datasets.kind = 'predictions' and not datasets.is_retired
