select
    datasets.dataset,
    datasets.version,
    datasets.recorded_at,
    labels.*,
    labelers.is_model
from {{ ref('stg_labels') }} as labels
inner join {{ ref('int_datasets') }} as datasets on labels.folder_key = datasets.folder_key
inner join {{ ref('int_labelers') }} as labelers on lower(labels.labeler) = labelers.labeler
where not datasets.is_retired
