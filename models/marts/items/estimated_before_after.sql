select
    estimated.*,
    counted.is_comparable
from {{ ref('int_estimated_changes') }} as estimated
inner join {{ ref('before_after') }} as counted on estimated.experiment = counted.experiment
where counted.metric = 'violations_per_episode'
order by estimated.experiment
