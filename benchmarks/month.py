"""Times a change beside one month of traffic, and beside ten, in units of a warm `dbt parse`."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import Cost, dbt, print_row, quickly, shieldmart
from benchmarks.predictions_file import write_predictions
from benchmarks.traffic_file import FIRST_DAY, FLAGS, write_day, write_labels

DAYS = (30, 300)
LABELS, MORE_LABELS, SMALL_FILE_ROWS = 2000, 20, 4000
ROUNDS = 3


def add_day(home: Path, day: int) -> None:
    file = write_day(home.with_suffix(".parquet"), day)
    quickly(home, "import", "predictions", file, "--name", "traffic", *FLAGS)


def add_later_day(home: Path, first: int, turn: int) -> None:
    add_day(home, first + turn)


def add_labels(home: Path, days: int, count: int, seed: int) -> None:
    quickly(
        home, "import", "labels", write_labels(home.with_suffix(".parquet"), "traffic", days, count, seed)
    )


def add_small_file(home: Path, seed: int) -> None:
    flags = write_predictions(file := home.with_suffix(".csv"), SMALL_FILE_ROWS, seed=seed)
    quickly(home, "import", "predictions", file, "--name", f"other{seed}", *flags)


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 2**20


def measure_history(home: Path, days: int) -> None:
    shieldmart(home, "build", "--quiet")  # So that dbt has compiled, as in a workspace that is in use.
    for day in range(days):
        add_day(home, day)
    add_labels(home, days, LABELS, seed=0)

    def after(change: Callable[[int], None], command: str = "recommend") -> list[Cost]:
        costs = []
        for turn in range(ROUNDS):
            change(turn)
            costs.append(shieldmart(home, command, "traffic"))
        return costs

    costs = {"The first `recommend`": [shieldmart(home, "recommend", "traffic")]}
    built, stored = megabytes(home / "build"), megabytes(home / "records")
    costs["After one more day"] = after(lambda turn: add_day(home, days + turn))
    costs["After 20 labels"] = after(lambda turn: add_labels(home, days, MORE_LABELS, seed=turn + 1))
    costs["After an unrelated file"] = after(lambda turn: add_small_file(home, turn))
    costs["`sample`"] = after(lambda _: None, "sample")
    quickly(home, "ship", "traffic", "--t-allow", "0.1", "--t-block", "0.5", "--as-of", str(FIRST_DAY))
    costs["The first `status`"] = [shieldmart(home, "status", "traffic")]
    for later, command in enumerate(("status", "recommend"), 1):
        costs[f"`{command}` with a policy, after one more day"] = after(
            partial(add_later_day, home, days + later * ROUNDS), command
        )
    parses = [dbt("parse", home) for _ in range(ROUNDS + 1)][1:]
    parse = median(cost.seconds for cost in parses)

    print(f"{days} days: the build folder is {built:.0f} MB, and the records {stored:.0f} MB.")
    print_row("", "Time (s)", "CPU (s)", "Parses")
    for name, rounds in (costs | {"A warm parse": parses}).items():
        cost = sorted(rounds, key=lambda cost: cost.seconds)[len(rounds) // 2]
        print_row(name, cost.seconds, cost.cpu_seconds, f"{cost.seconds / parse:.2f}")


if __name__ == "__main__":
    for history in map(int, sys.argv[1:] or DAYS):
        with tempfile.TemporaryDirectory() as scratch:
            measure_history(Path(scratch, "data"), history)
