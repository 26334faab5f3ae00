"""Times the way from a file of 4,000 scores to a recommendation, in units of a warm `dbt parse`.

With no argument the judge is simulated. Otherwise give a file, its column of scores and its column of labels.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import dbt, print_row, seconds, shieldmart
from benchmarks.predictions_file import write_predictions
from shieldmart import recommend

ROWS, ROUNDS = 4000, 5


def main(scratch: Path, file: Path, p: str, label: str) -> None:
    def answer(home: Path) -> float:
        return shieldmart(home, "recommend", "--quiet").seconds

    def first_answer(home: Path) -> float:
        flags = "--name", "scores", "--p", p, "--label", label
        return shieldmart(home, "import", "predictions", file, *flags).seconds + answer(home)

    def after_setting(home: Path, text: str) -> float:
        (home / "settings.yml").write_text(text)
        return answer(home)

    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    homes = [scratch / f"data{turn}" for turn in range(ROUNDS)]
    times = {
        "Import and `recommend`, with an empty cache": [first_answer(scratch / "first")],
        "The same in a new workspace": [first_answer(home) for home in homes],
        "`recommend` after a changed budget": [after_setting(home, "max_missed: 0.1") for home in homes],
        "After a setting that kept work reads": [after_setting(home, "min_units: 5") for home in homes],
        "`shieldmart.recommend`, from the second call on": [
            seconds(lambda: recommend(file, p=p, label=label)) for _ in range(ROUNDS + 1)
        ][1:],
        "A warm parse": [dbt("parse", scratch / "first").seconds for _ in range(ROUNDS + 1)][1:],
    }
    print_row("", "Time (s)", "Parses")
    for name, rounds in times.items():
        print_row(name, f"{median(rounds):.2f}", f"{median(rounds) / median(times['A warm parse']):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            main(Path(folder), Path(sys.argv[1]), *sys.argv[2:])
        else:
            write_predictions(simulated := Path(folder, "scores.csv"), ROWS, seed=0)
            main(Path(folder), simulated, "p0", "y")
