"""Times a build of a million steps on Spark against DuckDB. Needs the `spark` extra and Java."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import SHIELDMART, measure, print_row
from benchmarks.records import write_records
from shieldmart.store.workspace import WorkspacePaths

SETTINGS = """
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.driver.memory 8g
spark.ui.enabled false
spark.sql.shuffle.partitions 8
"""


def main(steps: str = "1000000") -> None:
    print_row("Engine", "Build (s)")
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "data")
        write_records(WorkspacePaths(home), int(steps), runs=5)
        Path(scratch, "spark-defaults.conf").write_text(SETTINGS)
        for engine, flags in (("DuckDB", ["--exclude-resource-type", "unit_test"]), ("Spark", ["--spark"])):
            cost = measure(
                [*SHIELDMART, "build", "--quiet", *flags, "--out", home], {"SPARK_CONF_DIR": scratch}
            )
            print_row(engine, cost.seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
