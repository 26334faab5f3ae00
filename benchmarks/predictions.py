"""Times five million predictions from a CSV file to a recommendation, against pandas and scikit-learn."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import measure, print_row, shieldmart
from benchmarks.predictions_file import write_predictions
from shieldmart.store.quoting import literal

ROWS = 5_000_000


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, file = Path(scratch, "data"), Path(scratch, "scores.csv")
        flags = write_predictions(file, ROWS)
        copy = f"copy (from read_csv({literal(file)})) to {literal(Path(scratch, 'copy.parquet'))}"
        shieldmart(home, "build", "--quiet")  # So that dbt has compiled, as in a workspace that is in use.
        costs = {
            "DuckDB's copy to Parquet": measure(
                [sys.executable, "-c", f"import duckdb; duckdb.sql({copy!r})"]
            ),
            "import": shieldmart(
                home, "import", "predictions", file, "--name", "x", "--group", "topic", *flags
            ),
            "recommend": shieldmart(home, "recommend", "--quiet"),
            "The script": measure([sys.executable, "-m", "benchmarks.plain_pandas", file]),
        }
    print_row("", "Time (s)", "CPU (s)", "Peak (MB)")
    for name, cost in costs.items():
        print_row(name, cost.seconds, cost.cpu_seconds, cost.peak_mb)
    ours = costs["import"].seconds + costs["recommend"].seconds
    print(f"Both commands take {ours / costs['The script'].seconds:.2f} times as long as the script.")


if __name__ == "__main__":
    main()
