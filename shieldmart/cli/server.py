"""Serves the report on loopback. Every answer is read anew from two files, and no path names a file."""

import json
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from plots.documents import dumps
from plots.templating import TEMPLATES
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import Workspace

HTML, JSON, TEXT = "text/html; charset=utf-8", "application/json", "text/plain; charset=utf-8"
Answer = tuple[HTTPStatus, str, bytes]


def answer(workspace: Workspace, path: str, query: dict[str, str]) -> Answer:
    if path not in ("/", "/eval/latest", "/evals", "/evals.json"):
        return HTTPStatus.NOT_FOUND, TEXT, b"The routes are /, /eval/latest, /evals and /evals.json.\n"
    command = workspace.command("report" if workspace.record_folders() else "run --all")
    try:
        if path == "/":
            return HTTPStatus.OK, HTML, (workspace.report / "index.html").read_bytes()
        latest = {"available": True, **json.loads((workspace.report / "latest.json").read_bytes())}
    except (FileNotFoundError, ValueError):
        latest = {"available": False, "message": f"run: {command}"}
    if path == "/eval/latest":
        return HTTPStatus.OK, JSON, dumps(latest)

    suites = {name: _filtered(suite, query) for name, suite in latest.get("suites", {}).items()}
    is_found = "case" not in query or any(suite["cases"] for suite in suites.values())
    status = HTTPStatus.OK if is_found else HTTPStatus.NOT_FOUND
    shared = {key: latest[key] for key in ("available", "message", "generated_at") if key in latest}
    if path == "/evals.json":
        return status, JSON, dumps({**shared, "suites": suites})
    template = TEMPLATES.get_template("evals.html" if latest["available"] else "no_report.html")
    return status, HTML, template.render(suites=suites, query=query, command=command).encode()


def _filtered(suite: dict[str, Any], query: dict[str, str]) -> dict[str, Any]:
    wanted = {column: query[key] for key, column in (("type", "type"), ("case", "case_id")) if key in query}
    return suite | {"cases": [case for case in suite["cases"] if wanted.items() <= case.items()]}


def serve_report(workspace: Workspace, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            # Under any other name, a web page could point its own domain here and read the report.
            if self.headers.get("Host", "localhost").partition(":")[0].lower() in ("127.0.0.1", "localhost"):
                status, kind, body = answer(workspace, url.path, dict(parse_qsl(url.query)))
            else:
                status, kind, body = HTTPStatus.FORBIDDEN, TEXT, b"Ask for 127.0.0.1 or localhost.\n"
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            if url.path == "/evals.json":
                self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise ShieldmartError(
            f"Port {port} cannot be used ({error.strerror}). Pick another with --port."
        ) from error
    with server, suppress(KeyboardInterrupt):
        print(
            f"Serving {workspace.report} at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True
        )
        server.serve_forever()
