"""Scripted stand-ins for the hosted services, on loopback, speaking their wire formats."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Server(ThreadingHTTPServer):
    """`reply(request)` gives a status and a body. Every exchange is kept."""

    request_queue_size = 64

    def __init__(self, reply, delay_s):
        super().__init__(("127.0.0.1", 0), Handler)
        self.reply, self.delay_s, self.headers = reply, delay_s, {"Retry-After": "0"}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock = threading.Lock()
        self.exchanges, self.in_flight, self.most_in_flight = [], 0, 0


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1  # One write per answer, or the client waits on a delayed acknowledgement.

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        time.sleep(server.delay_s)
        status, body = server.reply(request)
        with server.lock:
            server.in_flight -= 1
            server.exchanges.append(
                {
                    "path": self.path,
                    "key": self.headers["Authorization"],
                    "headers": str(self.headers),
                    "request": request,
                    "body": body,
                }
            )
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        for name, value in server.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def log_message(self, *_):
        pass


@contextmanager
def serving(reply, delay_s=0.0):
    with Server(reply, delay_s) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def jev(request):
    return jev_saying(request, 0.9 if request["state"]["target_speed_after_mps"] > 25 else 0.1)


def jev_saying(request, p, **changes):
    return 200, {
        "model": request["model"],
        "answers": {name: {"type": "noul", "noul": p} for name in request["questions"]},
        "usage": {"input_tokens": len(json.dumps(request)), "output_tokens": 7},
    } | changes


def chat(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return 200, {
        "id": "x",
        "object": "chat.completion",
        "choices": [{"index": 0, "finish_reason": finish_reason, "message": message}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 9},
    }


def saying(p):
    """In whichever protocol it is asked."""
    return lambda request: jev_saying(request, p) if "state" in request else chat(f'{{"p_violation": {p}}}')
