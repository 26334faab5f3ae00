"""Times a command, and prints results side by side."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from shieldmart.cli import cli
from shieldmart.installation import PROJECT

SHIELDMART = (sys.executable, "-m", "shieldmart")
BUILD_ROUNDS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float
    cpu_seconds: float


def measure(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Cost:
    """Runs a command, and returns its wall and CPU time, and its largest process's peak memory (Linux)."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        with subprocess.Popen(command, stdout=output, env={**os.environ, **(environment or {})}) as process:
            _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        printed = output.read(100_000)
        # These two commands print their verdict and exit 1 if it is "no". An error prints only to stderr.
        is_verdict = (
            printed and os.waitstatus_to_exitcode(status) == 1 and {"recommend", "status"} & {*command}
        )
        if status and not is_verdict:
            sys.exit(f"{printed}\nFailed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def shieldmart(home: Path, *arguments: str | Path) -> Cost:
    return measure([*SHIELDMART, *arguments, "--out", home])


def quickly(home: Path, *arguments: str | Path) -> None:
    """Runs a command in this process, for set-up that is not timed."""
    command = [*map(str, arguments), "--out", str(home)]
    CliRunner().invoke(cli, command, standalone_mode=False, catch_exceptions=False)


def dbt(command: str, home: Path, **environment: str) -> Cost:
    paths = {"SHIELDMART_HOME": str(home), "DBT_TARGET_PATH": f"{home}/target", "DBT_LOG_PATH": str(home)}
    project = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    return measure([Path(sys.executable).with_name("dbt"), *command.split(), *project], paths | environment)


def fastest_builds(homes: Sequence[Path]) -> list[Cost]:
    """Returns each workspace's fastest full build. They take turns, so a slow spell affects them all."""
    builds = [[dbt("build --full-refresh", home) for home in homes] for _ in range(BUILD_ROUNDS)]
    return [min(costs, key=lambda cost: cost.seconds) for costs in zip(*builds, strict=True)]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def print_row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )
