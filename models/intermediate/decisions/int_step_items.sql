-- A step is labelled only when every rule is. Were one broken rule enough, only violations would be labelled.
select
    episode_key,
    step,
    rank,
    has_rivals,
    {{ complete('max', 'p') }} as p,
    {{ complete('bool_or', 'label') }} as label,
    bool_and(has_ground_truth) as has_ground_truth
from {{ ref('int_proposal_checks') }}
group by episode_key, step, rank, has_rivals
