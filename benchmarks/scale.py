"""`dbt build` as the records grow, beside an empty build, one bare scan, and a plain Python script."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.measure import Cost, measure, print_row
from benchmarks.plain_python import basic_report
from benchmarks.records import write_records
from benchmarks.step_logs import write_logs
from shieldmart import PROJECT
from shieldmart.workspace import Workspace

SIZES = ((10_000, 5), (100_000, 5), (1_000_000, 5), (100_000, 200), (1_000_000, 2_000))  # steps, runs
PYTHON_STEPS = 50_000  # A million would be 10 GB of lines, so this many are timed and the time is scaled.
BARE_SCAN = """
    select rule_key, least(floor(p_violation * 10), 9) as bin,
        count(*), avg(p_violation), avg(ground_truth::int)
    from read_parquet(?) group by all
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def scan(home: Path) -> None:
    duckdb.connect().execute(BARE_SCAN, [f"{home}/records/runs/*/checks.parquet"]).fetchall()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "data")

        def dbt(command: str, **environment: str) -> Cost:
            paths = {
                "SHIELDMART_HOME": str(home),
                "DBT_TARGET_PATH": f"{scratch}/target",
                "DBT_LOG_PATH": scratch,
            }
            project = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
            return measure([Path(sys.executable).with_name("dbt"), command, *project], paths | environment)

        logs = write_logs(Path(scratch, "logs"), PYTHON_STEPS, episodes_per_run=200)
        python_per_step = seconds(partial(basic_report, logs)) / PYTHON_STEPS
        dbt("parse")
        parse, empty = dbt("parse").seconds, min(dbt("build").seconds for _ in range(2))
        print(f"Warm parse: {parse:.1f} s. Build with no records: {empty:.1f} s.", flush=True)
        print_row(
            "Steps",
            "Runs",
            "Build (s)",
            "Over empty (s)",
            "Bare scan (s)",
            "Python (s)",
            "Peak (MB)",
            "Over empty / scan",
            "Python / build",
            "Build / parse",
        )
        for steps, runs in SIZES:
            shutil.rmtree(home)
            write_records(Workspace(home), steps, runs)
            floor, python, build = (
                min(seconds(partial(scan, home)) for _ in range(3)),
                python_per_step * steps,
                dbt("build"),
            )
            extra = build.seconds - empty
            ratios = extra / floor, python / build.seconds, build.seconds / parse
            print_row(
                f"{steps:,}", runs, build.seconds, extra, f"{floor:.2f}", python, build.peak_mb, *ratios
            )
        tight = dbt("build", SHIELDMART_MEMORY_LIMIT="1GB")
        print(f"The last under a 1 GB memory limit: {tight.seconds:.1f} s, peak {tight.peak_mb:,.0f} MB.")


if __name__ == "__main__":
    main()
