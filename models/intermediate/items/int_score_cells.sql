{{ keep_by('batch_key', 'int_batches') }}

select
    batch_key,
    folder_key,
    source_key,
    slice,
    value,
    model,
    day,
    cell,
    count(*) as items,
    min(risk) as lowest_risk,
    max(risk) as highest_risk
from {{ due('int_sliced_items') }}
where is_proposal and not came_labelled and not is_complete
group by all
