-- What changed since each configuration last ran? Changes beyond noise come first.
select
    subject,
    label,
    metric,
    previous_value,
    current_value,
    difference_ci_low,
    difference_ci_high,
    is_significant,
    is_comparable
from run_changes
order by is_significant desc nulls last, subject asc, label asc, metric asc
