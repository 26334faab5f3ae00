"""Writes the report folder from one snapshot of the marts, and says what it wrote."""

import json
import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from plots.chapters import Chapter, chapters, font_warnings, warnings
from plots.charts.png import png
from plots.console import print_confirmation, print_summary
from plots.documents import dumps
from plots.marts import Marts, Row, open_marts
from plots.page import mailed_page
from plots.run_objects import policy_score, run_object
from plots.subjects import DOCUMENTS, suites
from shieldmart.store.published import staleness
from shieldmart.store.workspace import Workspace


def summarise(workspace: Workspace, experiment: str | None, draw: bool, with_text: bool = True) -> None:
    with open_marts(workspace, experiment) as marts:
        reported = chapters(marts)
        written = write_report(marts, reported, with_text) if draw else []
        print_summary(marts, reported)
        print(f"Marts: {workspace.marts}")
        for path in written:
            print(f"Wrote {path}")
        print_confirmation(reported)
        for warning in filter(
            None, [*font_warnings(reported if draw else []), staleness(marts.connection, workspace)]
        ):
            print(f"Warning: {warning}", file=sys.stderr)


def write_report(marts: Marts, reported: list[Chapter], with_text: bool) -> list[Path]:
    folder = marts.workspace.report
    charts = {folder / f"{chart.name}.png": chart for chapter in reported for chart in chapter.charts}
    files = {path: png(chart, path) for path, chart in charts.items()}
    outdated = _listed_figures(folder) - files.keys()
    document: Row = {
        "generated_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "warnings": [*warnings(reported), *font_warnings(reported)],
        **{key: value for part in DOCUMENTS for key, value in part(marts).items()},
        "plots": {file.stem: f"report/{file.name}" for file in files},
    }
    if not with_text:
        suites.blank_text(document["suites"])
    # Last, because they point to the others.
    files[folder / "latest.json"] = dumps(document)
    files[folder / "index.html"] = mailed_page(marts, reported, with_text)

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
