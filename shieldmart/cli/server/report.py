"""The routes of the report, and of all that its links lead to."""

import json
from functools import lru_cache

from flask import Blueprint, Response, abort, request

from shieldmart.cli.server.pages import first_command, no_report, outdated, served, upkeep, workspace
from shieldmart.plots.cases import VIEWS
from shieldmart.plots.chapters import Chapter, all_topics, chapters, drawn, other_experiments
from shieldmart.plots.links import link
from shieldmart.plots.outputs import reported_experiment
from shieldmart.plots.page import Reader, mailed_page
from shieldmart.plots.sections import Section, Topic
from shieldmart.reading.documents import dumps
from shieldmart.reading.marts import Marts, Row, open_marts
from shieldmart.store.workspace import WorkspacePaths

routes = Blueprint("report", __name__)
VERDICTS = (
    *("is_held", "is_trusted", "is_confirmed", "meets_bar"),
    *("is_within_budget", "is_missed_within", "is_false_block_within", "is_load_within"),
)
GONE = "The marts hold nothing by that name. It may have been replaced or retired."


@routes.get("/")
def index() -> Response:
    """The file leaves users' text out, so the page is drawn again wherever there are marts."""
    file, marts = workspace().report / "index.html", workspace().marts
    upkeep().update_marts()
    if not marts.exists():
        return served(file.read_text("utf-8"), outdated(file)) if file.exists() else no_report()
    drawn_at = file.stat().st_mtime_ns if file.exists() else 0
    return served(_page_with_text(workspace(), drawn_at, marts.stat().st_mtime_ns), outdated())


@lru_cache(maxsize=1)
def _page_with_text(home: WorkspacePaths, drawn_at: int, built_at: int) -> str:
    """The two times tell one report, and one build, from the next."""
    with open_marts(home) as marts:
        if reported := reported_experiment(marts):
            marts = marts.of(reported)
        _, page = drawn(
            chapters(marts), lambda shown: mailed_page(marts, shown, with_text=True, is_served=True)
        )
    return page.decode()


@routes.get("/eval/latest")
def latest_json() -> Response:
    return Response(dumps(latest()), mimetype="application/json")


def latest() -> Row:
    """Newer records may be the very ones that fail, so in a stale document nothing reads as held."""
    upkeep().update_report()
    file = workspace().report / "latest.json"
    try:
        is_stale = bool(outdated(file))
        document = json.loads(file.read_bytes(), object_hook=_not_held if is_stale else None)
    except (FileNotFoundError, ValueError):
        return {"available": False, "message": f"run: {first_command()}"}
    return {"available": True, "is_stale": is_stale, **document}


def _not_held(row: Row) -> Row:
    return row | {key: False for key in VERDICTS if row.get(key) is True}


@routes.get("/show/topics")
def topics() -> Response:
    upkeep().update_marts()
    with open_marts(workspace()) as marts:
        others = (topic.name for topic in other_experiments(marts).values())
        found = [*chapters(marts), *(Chapter(Topic(marts.of(name), "runs", name)) for name in others)]
        return served(Reader(marts).render("topics.html", chapters=found), outdated())


@routes.get("/label/disputes", defaults={"view": "disputes"}, endpoint="disputes")
@routes.get("/show/<view>")
def show(view: str) -> Response:
    """`table` and `page` ask for more rows of one table. The other arguments are the view's."""
    arguments = request.args.to_dict()
    title, page = arguments.pop("table", None), arguments.pop("page", "1")
    if not (page.isdecimal() and 0 < int(page) < 10**9):
        abort(404, "A page is a number from 1.")
    upkeep().update_marts()
    if not workspace().marts.exists():
        return no_report()
    experiment = arguments.get("name") if arguments.get("kind") == "runs" else None
    with open_marts(workspace(), experiment) as marts:
        reader, shown = Reader(marts, is_served=True, page=int(page)), link(view, **arguments)
        if view != "topic":
            html = reader.render("listing.html", section=_cases(marts, view, arguments), shown=shown)
        elif title is None:
            whole = {"listed": [], "unlisted": 0, "experiments": {}, "cases": {}}
            chapter = _chapter(marts, arguments)
            _, html = drawn([chapter], lambda one: reader.render("index.html", chapters=one, **whole))
        else:
            tables = (table for section in _chapter(marts, arguments).sections for table in section.tables)
            section = Section(title, tables=[table for table in tables if table.title == title])
            html = reader.render("listing.html", section=section, shown=shown)
    return served(html, outdated())


def _chapter(marts: Marts, arguments: dict[str, str]) -> Chapter:
    wanted = Topic(marts, arguments.get("kind", ""), arguments.get("name", ""))
    return Chapter(wanted) if wanted in all_topics(marts) else abort(404, GONE)


def _cases(marts: Marts, view: str, arguments: dict[str, str]) -> Section:
    try:
        return VIEWS[view](marts, **arguments)
    except (KeyError, TypeError, ValueError):
        abort(404, GONE)
