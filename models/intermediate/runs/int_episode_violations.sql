select
    episode_key,
    case when count(violations) = {{ count_where('is_scored') }} then {{ total('violations') }} end as violations_total,
    {{ total('labelled_violations') }} as labelled_violations,
    {{ total('labelled_checks') }} as labelled_checks,
    {{ total('model_labelled_checks') }} as model_labelled_checks
from {{ ref('int_rule_violations') }}
group by episode_key
