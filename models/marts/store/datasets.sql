select * from {{ ref('int_datasets') }}
order by kind, dataset, version
