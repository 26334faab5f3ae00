"""`import logs` against a bare json.loads loop. Target: 1.5 times as fast, in under 1 GB of memory."""

import json
import tempfile
import time
from pathlib import Path

from benchmarks.measure import SHIELDMART, measure, print_row
from benchmarks.step_logs import write_logs


def main() -> None:
    print_row("Logs (GB)", "Episodes per run", "json.loads (s)", "Import (s)", "Speed-up", "Peak (MB)")
    for steps, episodes_per_run in ((20_000, 400), (200_000, 400), (200_000, 20)):
        with tempfile.TemporaryDirectory() as scratch:
            files = write_logs(Path(scratch, "logs"), steps, episodes_per_run)
            started = time.perf_counter()
            for file in files:
                with file.open(encoding="utf-8") as lines:
                    for line in lines:
                        json.loads(line)
            bare = time.perf_counter() - started
            cost = measure(
                [*SHIELDMART, "import", "logs", Path(scratch, "logs"), "--out", Path(scratch, "data")]
            )
            size = sum(file.stat().st_size for file in files) / 1e9
            print_row(size, episodes_per_run, bare, cost.seconds, f"{bare / cost.seconds:.2f}", cost.peak_mb)


if __name__ == "__main__":
    main()
