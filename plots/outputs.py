"""Writes the report folder from one snapshot of the marts, and says what it wrote."""

import json
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from shieldmart.notices import VerdictWarning, note, warn
from shieldmart.plots.chapters import Chapter, chapters, drawn, font_warnings, warnings
from shieldmart.plots.charts import Chart
from shieldmart.plots.charts.png import png
from shieldmart.plots.page import mailed_page
from shieldmart.plots.privacy import hide_text
from shieldmart.plots.run_objects import policy_score, run_object
from shieldmart.plots.subjects import DOCUMENTS
from shieldmart.plots.summary import results_of, summary
from shieldmart.reading.documents import pieces
from shieldmart.reading.marts import Marts, Row, open_marts
from shieldmart.store.published import staleness
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.results import Report


def summarise(
    workspace: WorkspacePaths,
    experiment: str | None,
    draw: bool,
    with_text: bool = False,
    is_verbose: bool = False,
    new_runs: Sequence[str] = (),
) -> Report:
    with open_marts(workspace, experiment) as marts:
        if not with_text:
            hide_text(marts.connection)
        reported, written = chapters(marts), []
        if draw:
            reported, (images, page) = drawn(reported, partial(_draw, marts, with_text))
            written = write_report(marts, reported, images, page)
        for warning in warnings(reported):
            warn(warning, VerdictWarning)
        for warning in filter(
            None, [*font_warnings(reported if draw else []), staleness(marts.connection, workspace)]
        ):
            warn(warning)
        passage = [*results_of(marts, new_runs), *summary(marts, reported, is_verbose)]
    page_file = workspace.report / "index.html"
    if is_verbose:
        passage += [Line(f"Marts: {workspace.marts}"), *(Line(f"Wrote {path}") for path in written)]
    elif draw:
        passage.append(Line(f"Open {page_file} for the full report, or add --verbose to print more."))
    else:
        passage.append(Line(f"For the full report, run: {workspace.command('report')}"))
    return Report(passage, page_file, workspace.report / "latest.json")


def _draw(marts: Marts, with_text: bool, reported: list[Chapter]) -> tuple[dict[Path, bytes], bytes]:
    """The figures that have changed, and the page."""
    charts = _charts(marts, reported)
    images = {path: image for path, chart in charts.items() if (image := png(chart, path))}
    return images, mailed_page(marts, reported, with_text)


def _charts(marts: Marts, reported: list[Chapter]) -> dict[Path, Chart]:
    folder = marts.workspace.report
    return {folder / f"{chart.name}.png": chart for chapter in reported for chart in chapter.charts}


def write_report(marts: Marts, reported: list[Chapter], images: dict[Path, bytes], page: bytes) -> list[Path]:
    """Returns what it wrote."""
    folder, charts = marts.workspace.report, _charts(marts, reported)
    outdated = _listed_figures(folder) - charts.keys()
    runs = {run["run_name"]: run_object(marts, run) for run in marts.of_experiment("runs", is_current=True)}
    document: Row = {
        "generated_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "warnings": [*warnings(reported), *font_warnings(reported)],
        **{key: value for part in DOCUMENTS for key, value in part(marts).items()},
        "before_after": {side: runs.get(marts.experiment[f"{side}_run_name"]) for side in ("off", "on")},
        "plots": {file.stem: f"report/{file.name}" for file in charts},
    }

    for name, run in runs.items():
        replace_file(folder / "runs" / name / "metrics.json", pieces(run))
    for path, image in images.items():
        replace_file(path, [image])
    # Last, because they point to the others.
    replace_file(folder / "latest.json", pieces(document))
    replace_file(folder / "index.html", [page])
    for path in outdated:
        path.unlink(missing_ok=True)
    for path in folder.glob("runs/*/"):
        if path.name not in runs:
            shutil.rmtree(path, ignore_errors=True)
    return [*images, folder / "latest.json", folder / "index.html"]


def _listed_figures(folder: Path) -> set[Path]:
    """The figures of the last report. Any other image in the folder is the user's."""
    latest = folder / "latest.json"
    if not latest.exists():
        return set()
    _, _, listing = latest.read_bytes().rpartition(b'\n "plots": ')  # Its episodes are too many to parse.
    return {file for file in folder.glob("*.png") if f'"report/{file.name}"'.encode() in listing}


def reported_experiment(marts: Marts) -> str | None:
    """The experiment that the last report was asked for, if that was not the newest."""
    with suppress(FileNotFoundError, ValueError):
        latest = json.loads((marts.workspace.report / "latest.json").read_bytes())
        chosen = marts.one("experiments", subject=latest.get("experiment"), is_newest=False)
        if chosen and marts.experiment["subject"] in latest.get("experiments", []):
            return str(chosen["subject"])
    return None


def discard_report(workspace: WorkspacePaths) -> None:
    """Deletes the report, and what a killed one left half written. The user's own files stay."""
    folder = workspace.report
    shutil.rmtree(folder / "runs", ignore_errors=True)
    drafts = [*folder.glob(".index.html.*"), *folder.glob(".latest.json.*")]
    for file in [*_listed_figures(folder), *drafts, folder / "index.html", folder / "latest.json"]:
        file.unlink(missing_ok=True)


def write_policy_score(workspace: WorkspacePaths, run_name: str, model: str, path: Path) -> None:
    with open_marts(workspace) as marts:
        score = policy_score(marts, run_name, model)
    replace_file(path, pieces(score))
    for key, value in score.items():
        if key != "per_episode":
            note(f"{key}: {value}")
    note(f"Wrote {path}")


def replace_file(path: Path, content: Iterable[bytes]) -> None:
    """A reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
