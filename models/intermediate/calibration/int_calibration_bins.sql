{{ keep_by('series_key', 'int_series_sources') }}

select
    series_key,
    is_weighted,
    bin,
    sum(checks) as count,
    sum(positives) as positives,
    {{ ratio('sum(sum_p)', 'sum(checks)') }} as mean_p,
    {{ ratio('sum(positives)', 'sum(checks)') }} as observed
from {{ due('int_calibration_cells') }}
where bin is not null
group by series_key, is_weighted, bin
