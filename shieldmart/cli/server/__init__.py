"""`shieldmart serve`: the report, its cases and the labelling screens, on loopback. No path names a file."""

import logging
import socket
from contextlib import suppress
from http import HTTPStatus

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, HTTPException
from werkzeug.serving import make_server

from shieldmart.cli.server import answers, evals, labels, people, report
from shieldmart.cli.server.pages import message
from shieldmart.cli.server.upkeep import Upkeep
from shieldmart.errors import ShieldmartError
from shieldmart.store.answers import record_waiting_answers
from shieldmart.store.workspace import WorkspacePaths


def create_app(workspace: WorkspacePaths, no_build: bool = False) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["UPKEEP"] = Upkeep(workspace, no_build)
    for module in (report, evals, people, labels, answers):
        app.register_blueprint(module.routes)
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _explain_refusal)
    app.register_error_handler(ShieldmartError, _explain_error)
    return app


def _refuse_strangers() -> None:
    # Under any other name, a web page could point its own domain here and read the report.
    if request.host.partition(":")[0].lower() not in ("127.0.0.1", "localhost"):
        raise Forbidden("Ask for 127.0.0.1 or localhost.")
    # A browser names the origin of every write, so one that names none is the user's own program.
    if request.method == "POST" and request.origin not in (None, f"http://{request.host}"):
        raise Forbidden("Only Shieldmart's own pages may store an answer.")


def _add_headers(response: Response) -> Response:
    response.headers.update(
        {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "SAMEORIGIN"}
    )
    if request.path == "/evals.json":
        response.headers["Access-Control-Allow-Origin"] = "*"
    return response


def _explain_refusal(error: HTTPException) -> Response:
    status = HTTPStatus(error.code or 500)
    if status == HTTPStatus.FORBIDDEN:  # A stranger is told nothing of the workspace.
        return Response(f"{error.description}\n", status, mimetype="text/plain")
    return message(status.phrase, error.description or "", status=status)


def _explain_error(error: ShieldmartError) -> Response:
    return message("This cannot be shown", str(error), status=HTTPStatus.CONFLICT)


def serve_report(workspace: WorkspacePaths, port: int, no_build: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise ShieldmartError(
            f"Port {port} cannot be used ({error.strerror}). Pick another with --port."
        ) from error
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with listener, suppress(KeyboardInterrupt):
        host, port = listener.getsockname()
        server = make_server(host, port, create_app(workspace, no_build), threaded=True, fd=listener.fileno())
        print(f"Serving {workspace.report} at http://{host}:{port}/ until Ctrl-C.", flush=True)
        server.serve_forever()
    record_waiting_answers(workspace)
