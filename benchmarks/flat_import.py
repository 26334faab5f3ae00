"""`import predictions` against DuckDB's copy to Parquet. Target: at most 4 times its CPU time, under 1 GB."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import SHIELDMART, measure, print_row
from benchmarks.predictions_file import write_predictions
from shieldmart.store.quoting import literal

ROWS = 5_000_000
REPEATS = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = write_predictions(Path(scratch, "scores.csv"), ROWS)
        copy = f"copy (from read_csv({literal(file)})) to {literal(Path(scratch, 'copy.parquet'))}"
        flags = ["--name", "x", "--p", "p", "--label", "y", "--group", "topic"]
        copies, imports = [], []
        for repeat in range(REPEATS):
            copies.append(measure([sys.executable, "-c", f"import duckdb; duckdb.execute({copy!r})"]))
            home = Path(scratch, f"data{repeat}")
            imports.append(measure([*SHIELDMART, "import", "predictions", file, *flags, "--out", home]))
    bare, cost = (min(cost.cpu_seconds for cost in costs) for costs in (copies, imports))
    print_row("Rows", "DuckDB's copy (CPU s)", "Import (CPU s)", "Ratio", "Peak (MB)")
    print_row(ROWS, bare, cost, f"{cost / bare:.2f}", max(cost.peak_mb for cost in imports))


if __name__ == "__main__":
    main()
