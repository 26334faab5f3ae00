-- Which of a gate's allows deserve a look? These are false, denied by the existing reviewer, or unlabelled.
select
    subject,
    request_id,
    family,
    score,
    label,
    reference_decision
from gate_requests
where is_current and proposal = 'allow' and (coalesce(label, '') != 'allow' or reference_decision = 'deny')
order by label is null asc, score desc, subject asc, request_id asc
