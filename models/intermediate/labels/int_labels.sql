select
    datasets.dataset,
    datasets.version,
    datasets.recorded_at,
    labels.*
from {{ ref('stg_labels') }} as labels
inner join {{ ref('int_datasets') }} as datasets on labels.folder_key = datasets.folder_key
where not datasets.is_retired
