"""What every connection to DuckDB is opened with."""

from typing import Any

# With this optimizer, DuckDB 2.0 takes a left join to a side that it can prove empty for empty itself, and
# gives wrong answers: `from t left join (from t where k > 9) using (k) limit 1` returns every row.
UNSOUND_OPTIMIZER = "statistics_propagation"
SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "disabled_optimizers": UNSOUND_OPTIMIZER,
    "parquet_metadata_cache": True,  # Many queries read each record file, and records never change.
}
