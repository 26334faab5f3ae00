"""What every served page has: links that work, a menu, and a notice when it is out of date."""

from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Response, current_app, request

from shieldmart.cli.server.upkeep import Upkeep
from shieldmart.labelling.desk import Desk
from shieldmart.plots.templating import TEMPLATES
from shieldmart.store.build import is_due
from shieldmart.store.workspace import WorkspacePaths


def upkeep() -> Upkeep:
    found: Upkeep = current_app.config["UPKEEP"]
    return found


def desk() -> Desk:
    return upkeep().desk


def workspace() -> WorkspacePaths:
    return desk().workspace


def served(html: str, notice: str = "", status: int = HTTPStatus.OK) -> Response:
    """A user's text cannot hold either of these tags, since every < in it is escaped."""
    name = request.args.get("name") if status == HTTPStatus.OK else None
    menu = TEMPLATES.get_template("serving.html").render(
        notice=notice,
        failure=upkeep().failure,
        command=workspace().command("report"),
        named=f"?{urlencode({'name': name})}" if name and _can_be_labelled() else "",
    )
    return Response(html.replace("<body>", f"<body>\n{menu}", 1).replace("<a data-href=", "<a href="), status)


def _can_be_labelled() -> bool:
    return request.args.get("kind", "runs") in ("runs", "predictions") or request.path == "/evals/grade"


def render(template: str, notice: str = "", status: int = HTTPStatus.OK, **values: Any) -> Response:
    return served(TEMPLATES.get_template(template).render(values), notice, status)


def message(
    title: str, words: str, command: str = "", status: int = HTTPStatus.OK, notice: str = ""
) -> Response:
    return render("message.html", notice, status, title=title, words=words, command=command)


def first_command() -> str:
    return workspace().command("report" if workspace().record_folders() else "run --all")


def no_report(status: int = HTTPStatus.OK) -> Response:
    return message("There is no report yet", "Run this, then reload the page.", first_command(), status)


def outdated(drawn: Path | None = None) -> str:
    """The notice for a page that comes from the marts, or from this file that was drawn from them."""
    marts = workspace().marts
    if is_due(workspace()) or (drawn and marts.exists() and marts.stat().st_mtime > drawn.stat().st_mtime):
        return "There are records or settings that this page does not show yet."
    return ""
