{{ config(materialized='table') }}

select
    batch_key,
    folder_key,
    episode_key,
    episode_id,
    seed,
    file,
    line,
    reason,
    detail,
    item_id,
    judge,
    {{ clip('score', '-1e300', '1e300') }} as score,
    label
from {{ source('store', 'problems') }}
-- Record formats 1 and 2 stored a row of totals as a problem. Ignore it, since no item was lost.
where detail is distinct from 'it is a row of totals, and no item. Delete it'
qualify
    not bool_or(coalesce(is_fixed, false)) over (partition by folder_key, file, line, reason, detail, item_id, judge)
