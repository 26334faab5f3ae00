import http.client
import json
import re
import shutil
import subprocess

import pytest

from tests.support.cli import SHIELDMART


@pytest.fixture
def get(home):
    with subprocess.Popen(
        [*SHIELDMART, "serve", "--port", "0", "--out", home.root], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])

            def request(path, **headers):
                connection = http.client.HTTPConnection("127.0.0.1", port)
                connection.request("GET", path, headers=headers)
                response = connection.getresponse()
                response.text = response.read().decode()
                connection.close()
                return response

            request.port = port
            yield request
        finally:
            server.terminate()


def test_the_routes_before_the_first_report_and_after_it_with_no_restart(home, get, golden):
    assert json.loads(get("/eval/latest").text) == {
        "available": False,
        "message": f"run: shieldmart run --all --out {home.root}",
    }
    assert json.loads(get("/evals.json").text)["suites"] == {}
    assert all("no report yet" in get(path).text for path in ("/", "/evals"))

    shutil.copytree(golden.root / "report", home.root / "report")
    assert get("/").text == (golden.root / "report/index.html").read_text()
    assert json.loads(get("/eval/latest").text) == {"available": True, **golden.latest()}

    run, page = golden.row("from suite_history"), get("/evals").text
    assert f"{run['passed']}/{run['total']} passed · {run['p50_ms']:g} ms p50" in page
    assert [page.count(f"case &lt;{case}&gt;") for case in range(40)] == [1] * 40
    routing = len(golden.rows("from suite_cases where type = 'routing'"))
    assert get("/evals?type=routing").text.count("?case=") == routing
    assert get("/evals?case=case+%3C7%3E").text.count("?case=") == 1
    assert get("/evals?case=typo").status == 404
    suite = json.loads(get("/evals.json?type=routing").text)["suites"]["suite"]
    assert (len(suite["cases"]), len(suite["history"])) == (routing, 1)


def test_nothing_else_is_served_and_one_route_is_open_to_other_origins(home, get):
    assert {get(path).status for path in ("/latest.json", "/../metrics.duckdb", "/report/index.html")} == {
        404
    }
    origins = [
        get(path).getheader("Access-Control-Allow-Origin")
        for path in ("/", "/eval/latest", "/evals", "/evals.json")
    ]
    assert origins == [None, None, None, "*"]
    assert get("/", Host="elsewhere.example").status == 403
    assert "--port" in home("serve", "--port", get.port, exit_code=1)
