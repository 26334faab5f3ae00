"""Times `dbt build` of 50 judges' scores of 50,000 rows, against a build of no records."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.measure import fastest_builds, print_row, shieldmart
from benchmarks.predictions_file import write_predictions

JUDGES, ROWS = 50, 50_000


@contextmanager
def spills(home: Path) -> Iterator[list[int]]:
    """Samples the size in bytes of DuckDB's temporary files, ten times a second."""
    sizes, is_over = [0], threading.Event()

    def watch() -> None:
        while not is_over.wait(0.1):
            with suppress(FileNotFoundError):
                sizes.append(sum(file.stat().st_size for file in home.glob("build/*.tmp/*")))

    threading.Thread(target=watch, daemon=True).start()
    yield sizes
    is_over.set()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, file = Path(scratch, "data"), Path(scratch, "scores.csv")
        shieldmart(home, "import", "predictions", file, "--name", "x", *write_predictions(file, ROWS, JUDGES))
        with spills(home) as sizes:
            empty, full = fastest_builds([Path(scratch, "empty"), home])
    print_row("Empty build (s)", "Build (s)", "In empty builds", "CPU (s)", "Peak (MB)", "Spilled (MB)")
    ratio = f"{full.seconds / empty.seconds:.2f}"
    print_row(empty.seconds, full.seconds, ratio, full.cpu_seconds, full.peak_mb, max(sizes) / 2**20)


if __name__ == "__main__":
    main()
