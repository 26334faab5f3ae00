"""Times `import logs` against a bare json.loads loop."""

import json
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import print_row, seconds, shieldmart
from benchmarks.step_logs import write_logs


def load_each_line(files: list[Path]) -> None:
    for file in files:
        with file.open(encoding="utf-8") as lines:
            for line in lines:
                json.loads(line)


def main() -> None:
    print_row("Logs (GB)", "Episodes per run", "json.loads (s)", "Import (s)", "Import / loop", "Peak (MB)")
    for steps, episodes_per_run in ((200_000, 400), (200_000, 20)):
        with tempfile.TemporaryDirectory() as scratch:
            files = write_logs(Path(scratch, "logs"), steps, episodes_per_run)
            bare = seconds(partial(load_each_line, files))
            cost = shieldmart(Path(scratch, "data"), "import", "logs", Path(scratch, "logs"))
            size = sum(file.stat().st_size for file in files) / 1e9
            print_row(size, episodes_per_run, bare, cost.seconds, f"{cost.seconds / bare:.2f}", cost.peak_mb)


if __name__ == "__main__":
    main()
