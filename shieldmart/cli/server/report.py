"""The routes of the report, and of all that its links lead to."""

import json

from flask import Blueprint, Response, abort, request

from plots.cases import VIEWS
from plots.chapters import Chapter, all_topics, chapters, other_experiments
from plots.documents import dumps
from plots.links import link
from plots.marts import Marts, Row, open_marts
from plots.page import Reader
from plots.sections import Section, Topic
from shieldmart.cli.server.pages import first_command, no_report, outdated, served, workspace

routes = Blueprint("report", __name__)
GONE = "The marts hold nothing by that name. It may have been replaced or retired."


@routes.get("/")
def index() -> Response:
    file = workspace().report / "index.html"
    return served(file.read_text("utf-8"), outdated(file)) if file.exists() else no_report()


@routes.get("/eval/latest")
def latest_json() -> Response:
    return Response(dumps(latest()), mimetype="application/json")


def latest() -> Row:
    try:
        return {"available": True, **json.loads((workspace().report / "latest.json").read_bytes())}
    except (FileNotFoundError, ValueError):
        return {"available": False, "message": f"run: {first_command()}"}


@routes.get("/show/topics")
def topics() -> Response:
    with open_marts(workspace()) as marts:
        others = (topic.name for topic in other_experiments(marts).values())
        found = [*chapters(marts), *(Chapter(Topic(marts.of(name), "runs", name)) for name in others)]
        return served(Reader(marts).render("topics.html", chapters=found), outdated())


@routes.get("/show/<view>")
def show(view: str) -> Response:
    """`table` and `page` ask for more rows of one table. The other arguments are the view's."""
    arguments = request.args.to_dict()
    title, page = arguments.pop("table", None), arguments.pop("page", "1")
    if not (page.isdecimal() and 0 < int(page) < 10**9):
        abort(404, "A page is a number from 1.")
    experiment = arguments.get("name") if arguments.get("kind") == "runs" else None
    with open_marts(workspace(), experiment) as marts:
        reader, shown = Reader(marts, page=int(page)), link(view, **arguments)
        if view != "topic":
            html = reader.render("listing.html", section=_cases(marts, view, arguments), shown=shown)
        elif title is None:
            whole = {"listed": [], "unlisted": 0, "experiments": {}, "cases": {}}
            html = reader.render("index.html", chapters=[_chapter(marts, arguments)], **whole)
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
