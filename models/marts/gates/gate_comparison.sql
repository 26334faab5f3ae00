select
    dataset,
    version,
    observed_at,
    is_current,
    {% for pairing in ['paired', 'only_gate', 'only_reference', 'only_label'] %}
        {{ count_where("pairing = '" ~ pairing ~ "'") }} as {{ pairing }},
    {% endfor %}
    {{ count_where('is_disagreement') }} as disagreements,
    {{ count_where("is_disagreement and proposal != 'defer' and reference_decision in ('allow', 'deny')") }} as opposed,
    {{ ratio(count_where('not is_disagreement'), 'count(is_disagreement)') }} as agreement_rate
from {{ ref('gate_requests') }}
group by dataset, version, observed_at, is_current
order by dataset, version
