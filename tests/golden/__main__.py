"""`update` rewrites the goldens from the generator. `track` runs them and imports the result as a suite."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.golden import generate, workspace
from tests.golden.compare import differences
from tests.support.cli import SHIELDMART, write_lines


def update():
    write_lines(workspace.GOLDENS, workspace.expectations(generate.golden_set()))


def track():
    with tempfile.TemporaryDirectory() as scratch:
        folder, results = Path(scratch), []
        workspace.create(folder)
        for case in workspace.goldens():
            started = time.perf_counter()
            wrong = list(differences(workspace.actual(folder, case), case["expected"]))
            results.append(
                {
                    "case_id": case["case_id"],
                    "type": case["keys"][0] if case["keys"] else "run",
                    "status": "failed" if wrong else "passed",
                    "elapsed_ms": (time.perf_counter() - started) * 1000,
                    "expectation": wrong[0] if wrong else "equals the golden",
                }
            )
        commit = subprocess.check_output(["git", "describe", "--always", "--dirty"], text=True).strip()
        provenance = ["--commit", commit, "--dataset-hash", generate.content_hash(generate.golden_set())]
        file = write_lines(folder / "goldens.jsonl", results)
        subprocess.check_call(
            [*SHIELDMART, "import", "cases", file, "--suite", "shieldmart-goldens", *provenance]
        )


{"update": update, "track": track}[sys.argv[1]]()
