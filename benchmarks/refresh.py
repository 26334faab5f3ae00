"""A small import and its report, against one warm `dbt parse`. Target: under one parse."""

import random
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import SHIELDMART, dbt, measure, print_row

ROWS = 4000
ROUNDS = 5


def write_predictions(file: Path, seed: int) -> None:
    dice = random.Random(seed)
    scores = [dice.random() ** 3 for _ in range(ROWS)]
    file.write_text("p,label\n" + "".join(f"{p:.5f},{int(dice.random() < p)}\n" for p in scores))


def one_round(home: Path, seed: int) -> tuple[float, float, float]:
    write_predictions(file := home.with_suffix(".csv"), seed)
    columns = ["--name", "daily", "--p", "p", "--label", "label"]
    return (
        measure([*SHIELDMART, "import", "predictions", file, *columns, "--out", home]).seconds,
        measure([*SHIELDMART, "report", "--out", home]).seconds,
        dbt("parse", home).seconds,
    )


def main() -> None:
    print_row("Workspace", "Import (s)", "Report (s)", "Warm parse (s)", "Both, in parses")
    with tempfile.TemporaryDirectory() as scratch:
        alone, beside = Path(scratch, "alone"), Path(scratch, "beside")
        measure([*SHIELDMART, "run", "--all", "--jev", "mock", "--quiet", "--out", beside])
        for name, home in (("Predictions alone", alone), ("With the records of `make run`", beside)):
            _, *rounds = (one_round(home, seed) for seed in range(ROUNDS + 1))  # The first builds and parses.
            importing, reporting, parsing = map(median, zip(*rounds, strict=True))
            print_row(name, importing, reporting, parsing, f"{(importing + reporting) / parsing:.2f}")


if __name__ == "__main__":
    main()
