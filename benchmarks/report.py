"""Times `shieldmart report` on very many episodes, and on very many datasets."""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import dbt, measure, print_row, quickly, shieldmart
from benchmarks.predictions_file import write_predictions
from benchmarks.records import write_records
from shieldmart.store.workspace import WorkspacePaths

EPISODES, DATASETS, ROWS = 200_000, 300, 1000
REWRITE = "import json, sys; json.dumps(json.load(open(sys.argv[1], 'rb')))"


def many_episodes(home: Path) -> None:
    """Times the report against reading its latest.json and writing it again."""
    write_records(WorkspacePaths(home), 2 * EPISODES, runs=2, episode_steps=2)
    shieldmart(home, "build", "--quiet")
    shieldmart(home, "report")
    report = shieldmart(home, "report")
    latest = home / "report/latest.json"
    rewrite = measure([sys.executable, "-c", REWRITE, latest])
    episodes = sum(len(run["episodes"]) for run in json.loads(latest.read_bytes())["before_after"].values())
    print_row("Episodes in latest.json", "Report (CPU s)", "Rewrite (CPU s)", "Ratio", "Peak (MB)")
    ratio = report.cpu_seconds / rewrite.cpu_seconds
    print_row(f"{episodes:,}", report.cpu_seconds, rewrite.cpu_seconds, ratio, report.peak_mb)


def add_dataset(home: Path, number: int) -> None:
    flags = write_predictions(file := home.with_suffix(".csv"), ROWS, seed=number)
    quickly(home, "import", "predictions", file, "--name", f"set{number}", *flags)


def many_datasets(home: Path) -> None:
    """Times the report after one more import, refresh included, against the first report without a build."""
    for number in range(DATASETS):
        add_dataset(home, number)
    shieldmart(home, "build", "--quiet")
    first = shieldmart(home, "report").cpu_seconds
    add_dataset(home, DATASETS)
    later = shieldmart(home, "report").cpu_seconds
    drawing = shieldmart(home, "report").cpu_seconds
    parse = min(dbt("parse", home).cpu_seconds for _ in range(3))
    print_row("Datasets", "First (CPU s)", "After an import (CPU s)", "In parses", "With nothing new (CPU s)")
    print_row(DATASETS, first, later, f"{later / parse:.2f}", drawing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        many_datasets(Path(scratch, "datasets"))
        many_episodes(Path(scratch, "episodes"))
