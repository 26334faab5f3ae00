"""Times `dbt build` as the records grow, against an empty build, a bare scan and a plain Python script."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.measure import dbt, fastest_builds, print_row, seconds, shieldmart
from benchmarks.plain_python import basic_report
from benchmarks.records import write_records
from benchmarks.step_logs import write_logs
from shieldmart.store.workspace import WorkspacePaths

SIZES = ("250000/5", "1000000/5", "1000000/2000")  # steps/runs
PYTHON_STEPS = 50_000  # A million would be 10 GB of lines, so this many are timed and the time is scaled.
ROUNDS = 3  # The fastest counts.
BARE_SCAN = """
    select rule_key, least(floor(p_violation * 10), 9) as bin,
        count(*), avg(p_violation), avg(ground_truth::int)
    from read_parquet(?) group by all
"""


def scan(home: Path) -> None:
    duckdb.connect().execute(BARE_SCAN, [f"{home}/records/runs/*/checks.parquet"]).fetchall()


def main(*asked: str) -> None:
    sizes = [tuple(map(int, size.split("/"))) for size in asked or SIZES]
    with tempfile.TemporaryDirectory() as scratch:
        logs = write_logs(Path(scratch, "logs"), PYTHON_STEPS, episodes_per_run=200)
        python_per_step = seconds(partial(basic_report, logs)) / PYTHON_STEPS
        main_job = Path(scratch, "main_job")
        shieldmart(main_job, "run", "--all", "--jev", "mock", "--no-build", "--quiet")
        homes = [Path(scratch, f"{steps}_{runs}") for steps, runs in sizes]
        for home, (steps, runs) in zip(homes, sizes, strict=True):
            write_records(WorkspacePaths(home), steps, runs)

        empty, usual, *builds = fastest_builds([Path(scratch, "empty"), main_job, *homes])
        parse = min(dbt("parse", main_job).seconds for _ in range(ROUNDS))
        print(f"No records: {empty.seconds:.1f} s. Warm parse: {parse:.1f} s.")
        print(f"The records of `make run`: {usual.seconds:.1f} s, {usual.seconds / parse:.1f} parses.")
        times = "Build (s)", "Over empty (s)", "Bare scan (s)", "Python (s)"
        print_row("Steps", "Runs", *times, "Peak (MB)", "Over empty / scan", "Python / build")
        for home, (steps, runs), build in zip(homes, sizes, builds, strict=True):
            floor = min(seconds(partial(scan, home)) for _ in range(ROUNDS))
            extra, python = build.seconds - empty.seconds, python_per_step * steps
            ratios = extra / floor, python / build.seconds
            print_row(
                f"{steps:,}", runs, build.seconds, extra, f"{floor:.2f}", python, build.peak_mb, *ratios
            )
        for home, (steps, runs) in zip(homes, sizes, strict=True):
            write_records(WorkspacePaths(home), steps // runs, runs=1, first_run=runs)
            extra = dbt("build", home).seconds - empty.seconds
            print(f"One more run beside {runs:,}, with {steps:,} steps in them: {extra:.1f} s over empty.")
        tight = dbt("build --full-refresh", homes[-1], SHIELDMART_MEMORY_LIMIT="1GB")
        print(f"The last under a 1 GB memory limit: {tight.seconds:.1f} s, peak {tight.peak_mb:,.0f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
