import html
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from shieldmart.plots.links import link
from shieldmart.plots.page import MOST_ROWS
from tests.support import pages
from tests.support.pages import found, headline, words
from tests.support.served import served

ROUTES = ("/", "/eval/latest", "/evals", "/evals.json", "/label", "/evals/grade")
NOTICE = "that this page does not show yet"


@pytest.fixture(scope="module")
def filled(module_home):
    pages.import_chat(module_home)
    pages.import_chat(module_home, "unlabelled", without=["y"])
    pages.import_run(module_home, "off", is_on=False, crashes=0)
    pages.import_run(module_home, "on", is_on=True, crashes=1)
    pages.import_suite(module_home)
    pages.import_rubric(module_home)
    module_home("report")
    with served(module_home) as get:
        yield get


def first_cells(page):
    return [words(cell) for cell in found('<th scope="row"[^>]*>(.*?)</th>', page)]


def test_the_routes_before_the_first_report_and_after_it_with_no_restart(home, golden):
    with served(home) as get:
        nothing = {"available": False, "message": f"run: shieldmart run --all --out {home.root}"}
        assert json.loads(get("/eval/latest").text) == nothing
        assert json.loads(get("/evals.json").text)["suites"] == {}
        assert all("no report yet" in get(path).text for path in ("/", "/evals", "/label", "/evals/grade"))

        shutil.copytree(golden.root / "report", home.root / "report")
        assert words(pages.page_of(golden).split("<main>")[1]) in words(get("/").text)
        assert json.loads(get("/eval/latest").text) == {
            "available": True,
            "is_stale": False,
            **golden.latest(),
        }

        run, page = golden.row("from suite_history"), get("/evals").text
        assert f"{run['passed']}/{run['total']} passed · {run['p50_ms']:g} ms p50" in page
        assert [page.count(f">case &lt;{case}&gt;<") for case in range(40)] == [1] * 40
        routing = len(golden.rows("from suite_cases where type = 'routing'"))
        assert get("/evals?type=routing").text.count("/show/case?") == routing
        assert get("/evals?case=case+%3C7%3E").text.count("/show/case?") == 1
        assert get("/evals?case=typo").status == 404
        suite = json.loads(get("/evals.json?type=routing").text)["suites"]["suite"]
        assert (len(suite["cases"]), len(suite["history"])) == (routing, 1)


def test_a_report_that_the_first_release_wrote_is_served(home):
    (home.root / "report").mkdir()
    shutil.copy(Path(__file__).with_name("released_latest.json"), home.root / "report/latest.json")
    with served(home) as get:
        assert "3/4 passed" in get("/evals").text
        assert "Failing: force-push." in get("/evals").text


def test_nothing_else_is_served_and_one_route_is_open_to_other_origins(filled, module_home):
    assert {filled(path).status for path in ("/latest.json", "/../metrics.duckdb", "/report/index.html")} == {
        404
    }
    assert [path for path in ROUTES if filled(path).getheader("Access-Control-Allow-Origin")] == [
        "/evals.json"
    ]
    assert {(answer.status, answer.text) for answer in (filled(path, "HEAD") for path in ROUTES)} == {
        (200, "")
    }
    for host in ("elsewhere.example", "localhost.example", "127.0.0.1.example:80"):
        assert {filled(path, Host=host).status for path in ROUTES} == {403}
    assert "--port" in module_home("serve", "--port", filled.port, exit_code=1)


def test_one_link_of_each_sort_on_each_page_leads_somewhere(golden):
    with served(golden) as get:
        waiting, sorts = ["/", "/show/topics"], set()
        while waiting:
            answer = get(path := waiting.pop())
            assert answer.status == 200, path
            for url in map(html.unescape, found('<a href="(/.*?)"', answer.text)):
                sort = (url.partition("?")[0], *found("[?&](kind=.*?(?=&)|which=.*|.*?=)", url))
                if sort not in sorts:
                    sorts.add(sort)
                    waiting.append(url)
    views = {sort[0].removeprefix("/show/") for sort in sorts}
    assert views >= {"topic", "items", "episodes", "episode", "step", "case", "requests", "/label", "/evals"}


@pytest.mark.parametrize(
    "path",
    [
        "/show/nothing",
        "/show/topic?kind=predictions&name=typo",
        "/show/topic?kind=typo",
        "/show/items?kind=predictions&name=chat&which=typo",
        "/show/items?kind=predictions&name=chat&which=all&day=typo",
        "/show/items?kind=predictions&name=chat&which=all&page=0",
        "/show/episode?run=on&id=%27",
        "/show/step?run=on&id=e0&step=x",
        "/show/episodes?typo=on",
    ],
)
def test_an_address_that_names_nothing_is_not_found(filled, path):
    assert filled(path).status == 404


def test_the_pages_of_a_listing_hold_every_violation_from_the_safest_score_up(filled):
    scores = pages.chat_scores()
    expected = sorted((p, id) for id, p, y in zip(scores["id"], scores["p"], scores["y"], strict=True) if y)
    listed, urls = [], [link("items", kind="predictions", name="chat", which="violations").url]
    while urls:
        page = filled(html.unescape(urls[0])).text
        assert f"Page {len(listed) // MOST_ROWS + 1}: rows {len(listed) + 1} to " in page
        assert ("Previous page" in page) == bool(listed)
        listed += first_cells(page)
        urls = found('<a href="([^"]*)">Next page', page)
    assert listed == [id for _, id in expected]
    assert len(listed) > 3 * MOST_ROWS


def test_a_slice_and_a_day_list_their_own_items(filled):
    scores, chat = pages.chat_scores(), {"kind": "predictions", "name": "chat"}
    welsh = filled(link("items", **chat, which="violations", slice="language", value="cy").url).text
    assert set(first_cells(welsh)) == set(np.array(scores["id"])[scores["y"] & (scores["language"] == "cy")])
    day = filled(link("items", **chat, which="violations", day="2026-03-02").url).text
    assert set(first_cells(day)) == {f"m{row}" for row in range(100, 200) if scores["y"][row]}


def test_evals_tells_a_regression_from_an_old_failure_and_shows_the_rubric(filled):
    page = filled("/evals").text
    assert "Passed before, and failing now: broke, slow (too slow). Failing: never." in words(page)
    assert "slow routing offline failed yes right, but over its time limit 300.0 250.0" in words(page)
    assert first_cells(page) == ["broke", "slow", "never", "fine", "even", "short"]
    assert "parity (a simulated judge)" in words(page)
    assert first_cells(filled("/evals?status=passed").text)[:-2] == ["fine"]
    assert len(json.loads(filled("/evals.json?status=failed").text)["suites"]["policy"]["cases"]) == 3
    history = words(filled(link("case", suite="policy", case="broke").url).text)
    assert found(r"commit(\d) (\w+)", history) == [("3", "failed"), ("2", "failed"), ("1", "passed")]


def test_a_filter_ignores_case_and_a_case_that_it_hides_is_still_found(filled):
    assert first_cells(filled("/evals?type=Policy").text)[:-2] == ["never", "fine"]
    assert filled("/evals?case=fine&status=failed").status == 200


def test_new_records_are_shown_with_no_command_or_else_bring_a_notice(home):
    pages.import_run(home, "monday", is_on=True, crashes=0)
    with served(home) as get, served(home, "--no-build") as as_it_is:
        assert list(json.loads(get("/eval/latest").text)["runs"].values()) == ["report/runs/monday"]
        assert NOTICE not in as_it_is("/").text
        pages.import_run(home, "tuesday", is_on=True, crashes=15)
        assert NOTICE in as_it_is("/").text
        assert '"tuesday" is worse' in headline(get("/").text)
        assert NOTICE in as_it_is("/evals").text
        assert NOTICE not in get("/evals").text
        assert list(home.latest()["runs"].values()) == ["report/runs/tuesday"]

        (home.root / "settings.yml").write_text("min_unit: 3")
        assert "The update failed" in get("/").text
        assert json.loads(get("/eval/latest").text)["is_stale"]
