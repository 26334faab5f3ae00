"""Writes the report folder from one snapshot of the marts, and says what it wrote."""

import json
import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from plots import subjects
from plots.console import print_advice, print_summary
from plots.documents import dumps
from plots.marts import Marts, open_marts
from plots.page import page
from plots.run_objects import policy_score, run_object
from plots.subjects import SUBJECTS
from shieldmart.store.published import staleness
from shieldmart.store.workspace import Workspace


def summarise(workspace: Workspace, experiment: str | None, draw: bool) -> None:
    with open_marts(workspace, experiment) as marts:
        written = write_report(marts, workspace.report) if draw else []
        print_summary(marts)
        print(f"Marts: {workspace.marts}")
        for path in written:
            print(f"Wrote {path}")
        print_advice(marts, workspace)
        if reason := staleness(marts.connection, workspace):
            print(f"Warning: {reason}", file=sys.stderr)


def write_report(marts: Marts, folder: Path) -> list[Path]:
    images = {
        subject.title: {
            drawing.name: drawing.png(folder / f"{drawing.name}.png")
            for drawing in subjects.drawings(marts, subject)
        }
        for subject in SUBJECTS
    }
    files = {folder / f"{name}.png": image for drawn in images.values() for name, image in drawn.items()}
    outdated = _listed_figures(folder) - files.keys()
    document = {
        "generated_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "warnings": subjects.warnings(marts),
        **{key: value for subject in SUBJECTS for key, value in subject.document(marts).items()},
        "plots": {file.stem: f"report/{file.name}" for file in files},
    }
    # Last, because they point to the others.
    files |= {folder / "latest.json": dumps(document), folder / "index.html": page(marts, images)}

    runs = {run["run_name"]: run for run in marts.of_experiment("runs", is_current=True)}
    for name, run in runs.items():
        replace_file(folder / "runs" / name / "metrics.json", dumps(run_object(marts, run)))
    for path, content in files.items():
        replace_file(path, content)
    for path in outdated:
        path.unlink(missing_ok=True)
    for path in folder.glob("runs/*/"):
        if path.name not in runs:
            shutil.rmtree(path, ignore_errors=True)
    return list(files)


def _listed_figures(folder: Path) -> set[Path]:
    """Those of the last report. Any other image in the folder is the user's."""
    try:
        names = json.loads((folder / "latest.json").read_bytes())["plots"]
    except (FileNotFoundError, ValueError, KeyError):
        return set()
    return {file for file in folder.glob("*.png") if file.stem in names}


def write_policy_score(workspace: Workspace, run_name: str, model: str, path: Path) -> None:
    with open_marts(workspace) as marts:
        score = policy_score(marts, run_name, model)
    replace_file(path, dumps(score))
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
