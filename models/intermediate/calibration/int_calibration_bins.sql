select
    series_key,
    bin,
    {{ total('checks') }} as count,
    {{ total('positives') }} as positives,
    {{ ratio('sum(sum_p)', 'sum(checks)') }} as mean_p,
    {{ ratio('sum(positives)', 'sum(checks)') }} as observed
from {{ ref('int_calibration_cells') }}
where bin is not null and label_source is not null
group by series_key, bin
