"""`shieldmart serve`, in a process of its own."""

import http.client
import re
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlencode

from tests.support.cli import SHIELDMART


class Served:
    def __init__(self, process):
        self.process = process
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        self.origin = f"http://127.0.0.1:{self.port}"

    def __call__(self, path, method="GET", form=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            kind = {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
            connection.request("POST" if form else method, path, form and urlencode(form), kind | headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        return response


@contextmanager
def served(home, *flags):
    command = [*SHIELDMART, "serve", "--port", "0", *flags, "--out", home.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(process)
        finally:
            process.kill()
