select * from {{ ref('int_datasets') }}
where kind = 'predictions' and not is_retired
