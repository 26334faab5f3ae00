select
    labeler,
    is_model,
    classed_by,
    labels
from {{ ref('int_labelers') }}
where labels > 0
order by labeler
