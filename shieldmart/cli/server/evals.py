"""The routes of the suites and rubrics. They read latest.json."""

from http import HTTPStatus

from flask import Blueprint, Response, request

from shieldmart.cli.server.pages import no_report, outdated, render, workspace
from shieldmart.cli.server.report import latest
from shieldmart.plots.links import link
from shieldmart.plots.privacy import SHOWN
from shieldmart.plots.subjects import rubrics, suites
from shieldmart.plots.tables import Column, Sheet
from shieldmart.reading.documents import dumps
from shieldmart.reading.marts import Row, open_marts

routes = Blueprint("evals", __name__)
FILTERS = {"type": "type", "case": "case_id", "status": "status"}


@routes.get("/evals.json")
def evals_json() -> Response:
    """Any web page may read this, so it has counts and results alone."""
    document = latest()
    shared = {key: document[key] for key in ("available", "is_stale", "generated_at") if key in document}
    if not document["available"]:
        shared["message"] = "run: shieldmart report"
    filtered, status = _filtered(document)
    for suite in filtered.values():
        suite["cases"] = [
            {
                key: None if isinstance(value, str) and key not in SHOWN else value
                for key, value in case.items()
            }
            for case in suite["cases"]
        ]
    return Response(dumps({**shared, "suites": filtered}), status, mimetype="application/json")


@routes.get("/evals")
def evals() -> Response:
    document = latest()
    if document["available"] and workspace().marts.exists():
        _add_text(document)
    filtered, status = _filtered(document)
    if not document["available"]:
        return no_report(status)
    shown = [
        {
            "name": name,
            "run": suite["newest"],
            "failures": list(suites.what_failed(suite["newest"], suite["cases"], suite["scores"])),
            "types": [row["type"] for row in suite["scores"]],
            "sheet": _cases(name, filtered[name]["cases"]),
        }
        for name, suite in document.get("suites", {}).items()
    ]
    return render(
        "evals.html",
        outdated(workspace().report / "latest.json"),
        status,
        suites=sorted(shown, key=lambda suite: suite["run"]["is_held"]),
        rubrics={
            name: (rows, Sheet.of(rubrics.LINES, [row | {"subject": name} for row in rows]))
            for name, rows in document.get("rubrics", {}).items()
        },
        rubric_note=rubrics.NOTE,
        query={key: value for key, value in request.args.items() if key in FILTERS},
    )


def _add_text(document: Row) -> None:
    """From the marts, since latest.json leaves it out."""
    with open_marts(workspace()) as marts:
        for name, suite in document.get("suites", {}).items():
            asked = marts.select("suite_cases", subject=name, version=suite["newest"]["version"])
            texts = {
                row["case_id"]: {column.name: row[column.name] for column in suites.ASKED} for row in asked
            }
            suite["cases"] = [case | texts.get(case["case_id"], {}) for case in suite["cases"]]


def _filtered(document: Row) -> tuple[Row, HTTPStatus]:
    wanted = {column: request.args[key] for key, column in FILTERS.items() if request.args.get(key)}
    wanted |= {column: wanted[column].strip().lower() for column in wanted.keys() - {"case_id"}}
    every = document.get("suites", {})
    found = {
        name: suite | {"cases": [case for case in suite["cases"] if wanted.items() <= case.items()]}
        for name, suite in every.items()
    }
    ids = {case["case_id"] for suite in every.values() for case in suite["cases"]}
    return found, HTTPStatus.OK if wanted.get("case_id") in {None, *ids} else HTTPStatus.NOT_FOUND


def _cases(suite: str, cases: list[Row]) -> Sheet:
    case = Column("Case", "case_id", link=lambda row: link("case", suite=suite, case=row["case_id"]))
    worst_first = sorted(cases, key=lambda row: (not row.get("is_regressed"), row["status"] != "failed"))
    return Sheet.of([case, Column("Type", "type"), Column("Mode", "mode"), *suites.OUTCOME], worst_first)
