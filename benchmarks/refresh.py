"""A small import and its report, against one warm `dbt parse`."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import dbt, print_row, shieldmart
from benchmarks.predictions_file import write_predictions

ROWS = 4000
ROUNDS = 5


def one_round(home: Path, seed: int) -> tuple[float, float, float]:
    flags = write_predictions(file := home.with_suffix(".csv"), ROWS, seed=seed)
    return (
        shieldmart(home, "import", "predictions", file, "--name", "daily", *flags).seconds,
        shieldmart(home, "report").seconds,
        dbt("parse", home).seconds,
    )


def main() -> None:
    print_row("Workspace", "Import (s)", "Report (s)", "Warm parse (s)", "Both, in parses")
    with tempfile.TemporaryDirectory() as scratch:
        alone, beside = Path(scratch, "alone"), Path(scratch, "beside")
        shieldmart(beside, "run", "--all", "--jev", "mock", "--quiet")
        for name, home in (("Predictions alone", alone), ("With the records of `make run`", beside)):
            _, *rounds = (one_round(home, seed) for seed in range(ROUNDS + 1))  # The first builds and parses.
            importing, reporting, parsing = map(median, zip(*rounds, strict=True))
            print_row(name, importing, reporting, parsing, f"{(importing + reporting) / parsing:.2f}")


if __name__ == "__main__":
    main()
