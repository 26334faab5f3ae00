"""Who is answering. The name is kept in a cookie, and is no login."""

from http import HTTPStatus
from urllib.parse import urlsplit

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from shieldmart.cli.server.pages import desk, render
from shieldmart.errors import ShieldmartError

routes = Blueprint("people", __name__)
COOKIE = "shieldmart_labeler"
A_YEAR_S = 365 * 24 * 3600


def labeler() -> str:
    """That of the page which sent the form, since another tab may have changed it. With none, it asks."""
    name = request.form.get("labeler") or request.cookies.get(COOKIE)
    if not name:
        status = HTTPStatus.OK if request.method != "POST" else HTTPStatus.BAD_REQUEST
        abort(_form(request.full_path, "", status))
    # A cookie goes to every port, so this one may be from another workspace.
    return desk().checked_name(name) if request.method == "POST" else name


def local(address: str | None, otherwise: str) -> str:
    """An address to go back to, which can only be on this server."""
    parts = urlsplit(address or otherwise)
    return "/" + parts.path.lstrip("/\\") + f"?{parts.query}" * bool(parts.query)


@routes.route("/label/name", methods=["GET", "POST"])
def name() -> Response:
    if request.method != "POST":
        return _form(local(request.referrer, "/label"), "", HTTPStatus.OK)
    back = local(request.form.get("back"), "/label")
    try:
        checked = desk().checked_name(request.form["labeler"])
    except ShieldmartError as error:
        return _form(back, str(error), HTTPStatus.BAD_REQUEST)
    # The question on the screen was dealt to someone else.
    is_question = urlsplit(back).path in ("/label", "/evals/grade")
    response = redirect(back.partition("&subject=")[0] if is_question else back, HTTPStatus.SEE_OTHER)
    response.set_cookie(COOKIE, checked, A_YEAR_S, httponly=True, samesite="Lax")
    return response


def _form(back: str, fault: str, status: int) -> Response:
    return render("name.html", status=status, back=back, fault=fault, name=request.cookies.get(COOKIE, ""))
