"""What every served page has: links that work, a menu, and a notice when it is out of date."""

from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Response, current_app

from shieldmart.plots.templating import TEMPLATES
from shieldmart.store.build import is_due
from shieldmart.store.workspace import WorkspacePaths


def workspace() -> WorkspacePaths:
    found: WorkspacePaths = current_app.config["WORKSPACE"]
    return found


def served(html: str, notice: str = "", status: int = HTTPStatus.OK) -> Response:
    """A user's text cannot hold either of these tags, since every < in it is escaped."""
    menu = TEMPLATES.get_template("serving.html").render(notice=notice, command=workspace().command("report"))
    return Response(html.replace("<body>", f"<body>\n{menu}", 1).replace("<a data-href=", "<a href="), status)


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
