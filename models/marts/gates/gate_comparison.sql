select
    subject,
    version,
    observed_at,
    is_current,
    {{ count_where("pairing = 'paired'") }} as paired,
    {{ count_where("pairing = 'only_gate'") }} as only_gate,
    {{ count_where("pairing = 'only_reference'") }} as only_reference,
    {{ count_where("pairing = 'only_label'") }} as only_label,
    {{ count_where('is_disagreement') }} as disagreements,
    {{ count_where("is_disagreement and proposal != 'defer' and reference_decision in ('allow', 'deny')") }} as opposed,
    {{ ratio(count_where('not is_disagreement'), 'count(is_disagreement)') }} as agreement_rate
from {{ ref('gate_requests') }}
group by subject, version, observed_at, is_current
order by subject, version
