select
    series_key,
    is_weighted,
    bin,
    sum(checks) as count,
    sum(positives) as positives,
    {{ ratio('sum(sum_p)', 'sum(checks)') }} as mean_p,
    {{ ratio('sum(positives)', 'sum(checks)') }} as observed
from {{ ref('int_scored_cells') }}
group by series_key, is_weighted, bin
