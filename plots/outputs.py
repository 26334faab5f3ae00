"""Writes the report folder from one snapshot of the marts, and says what it wrote."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from plots import latest
from plots.console import print_summary
from plots.dataset_tables import DATA_QUALITY, PREDICTIONS
from plots.figures import NAMES, figures, png
from plots.gate_tables import GATES, RATINGS, SUITES
from plots.marts import Marts, open_marts
from plots.page import page
from plots.shield_tables import shield_sections
from plots.tables import Section
from shieldmart.store.published import staleness
from shieldmart.store.workspace import Workspace


def summarise(workspace: Workspace, experiment: str | None, draw: bool) -> None:
    with open_marts(workspace, experiment) as marts:
        sections = [*shield_sections(marts), PREDICTIONS, GATES, RATINGS, SUITES, DATA_QUALITY]
        written = write_report(workspace, marts, sections) if draw else []
        print_summary(marts, sections)
        if reason := staleness(marts.connection, workspace):
            print(f"Warning: {reason}", file=sys.stderr)
    print(f"Marts: {workspace.marts}")
    for path in written:
        print(f"Wrote {path}")


def write_report(workspace: Workspace, marts: Marts, sections: Sequence[Section]) -> list[Path]:
    folder = workspace.report
    images = {name: png(figure) for name, figure in figures(marts)}
    current = marts.of_experiment("runs", "label", is_current=True)
    runs = {run["run_name"]: latest.run_object(marts, run) for run in current}
    document = latest.latest(marts, runs, {name: f"report/{name}.png" for name in images})
    files = {folder / f"{name}.png": image for name, image in images.items()}
    # Last, because they point to the others.
    files |= {
        folder / "latest.json": latest.dumps(document),
        folder / "index.html": page(marts, sections, images),
    }

    for name, run in runs.items():
        replace_file(folder / "runs" / name / "metrics.json", latest.dumps(run))
    for path, content in files.items():
        replace_file(path, content)
    for path in {path for pattern in NAMES for path in folder.glob(f"{pattern}.png")} - files.keys():
        path.unlink(missing_ok=True)
    for path in folder.glob("runs/*/"):
        if path.name not in runs:
            shutil.rmtree(path, ignore_errors=True)
    return list(files)


def write_policy_score(workspace: Workspace, run_name: str, model: str, path: Path) -> None:
    with open_marts(workspace) as marts:
        score = latest.policy_score(marts, run_name, model)
    replace_file(path, latest.dumps(score))
    for key, value in score.items():
        if key != "per_episode":
            print(f"{key}: {value}")
    print(f"Wrote {path}")


def replace_file(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
