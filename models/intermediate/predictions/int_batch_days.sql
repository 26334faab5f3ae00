{# A row with no usable time is assumed to be no later than the newest row of its batch, or else than its append. #}
select
    batches.batch_key,
    batches.is_appended,
    cast(coalesce(max(totals.last_ts), case when batches.is_appended then batches.observed_at end) as date) as last_day
from {{ ref('stg_batches') }} as batches
left join {{ ref('int_row_totals') }} as totals on batches.batch_key = totals.batch_key
where batches.kind = 'predictions'
group by batches.batch_key, batches.is_appended, batches.observed_at
