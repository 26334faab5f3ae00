select * from {{ ref('int_experiments') }}
order by experiment
