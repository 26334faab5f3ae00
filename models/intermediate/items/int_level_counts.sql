{{ keep_by('batch_key', 'int_batches') }}

select
    batch_key,
    folder_key,
    source_key,
    model,
    day,
    is_proposal,
    is_let_through,
    decision,
    part,
    level,
    p is not null as is_answered,
    count(*) as items,
    sum(p) as sum_p,
    min(cell) as lowest_cell,
    max(cell) as highest_cell
from {{ due('int_items') }}
where not came_labelled and not is_complete
group by all
