import html
import re
from datetime import date

import pytest

from shieldmart import PROJECT
from tests.golden.generate import MARKUP
from tests.support.cli import write_lines


def found(pattern, text):
    return re.findall(pattern, text, re.DOTALL)


def shows(shown, value):
    """Whether text on the page is this value, to the digits that it gives."""
    if value is None:
        return shown in ("n/a", "", "none")
    if isinstance(value, bool | str | date):
        return shown == {True: "yes", False: "no"}.get(value, str(value))
    digits = shown.strip("$%").replace(",", "")
    scale = 100 if shown.endswith("%") else 1
    return abs(float(digits) - value * scale) <= 0.5 * 10 ** -len(digits.partition(".")[2]) + 1e-9


@pytest.fixture(params=["data/report", "tools_report"])
def page(golden, request):
    return (golden.root.parent / request.param / "index.html").read_text()


def test_every_table_shows_what_its_query_returns(golden, page):
    articles = found("<article>.*?</article>", page)
    assert len(articles) == page.count("<table>") > 12
    for article in articles:
        rows = golden.rows(html.unescape(found("<pre><code>(.*?)</code>", article)[0]))
        columns = found('data-column="(.*?)"', article)
        lines = found("<tr>(.*?)</tr>", article)[1:]
        assert len(lines) == min(len(rows), 200)
        for line, row in zip(lines, rows, strict=False):
            for column, (cell, low, high) in zip(
                columns,
                found("<td[^>]*>([^<]*)(?:<small>(?:too few|(.*?) to (.*?))</small>)?</td>", line),
                strict=True,
            ):
                assert shows(html.unescape(cell), row[column]), (column, cell, row)
                assert shows(low, row.get(f"{column}_ci_low"))
                assert shows(high, row.get(f"{column}_ci_high"))


def test_the_verdict_comes_first_with_the_marts_numbers(golden):
    page = (golden.root / "report/index.html").read_text()
    verdict = page[: page.index("<section")]
    row = golden.row(
        "from before_after where experiment = 'jev-1.13.0' and metric = 'violations_per_episode'"
    )
    assert f"from {row['off_value']:.2f} to {row['on_value']:.2f}" in found("<h1>.*?</h1>", verdict)[0]
    assert f"({row['difference_ci_low']:.2f} to {row['difference_ci_high']:.2f})" in verdict
    assert "Not like for like in seeds" in verdict
    assert "is a scripted fixture" in verdict


def test_with_no_runs_the_datasets_lead_the_page(home, tmp_path):
    predictions = write_lines(tmp_path / "p.csv", ["p,y", "0.25,0", "0.25,0"])
    home("import", "predictions", predictions, "--name", "screen", "--p", "p", "--label", "y")
    examples = PROJECT / "docs/examples"
    home(
        "import",
        "reviews",
        "--name",
        "gate",
        "--gate",
        examples / "gate.jsonl",
        "--labels",
        examples / "gate_labels.csv",
    )
    home("import", "cases", examples / "cases.csv", "--suite", "policy")
    raters = ["--item", "answer", "--rater", "scripted_a", "--rater", "scripted_b"]
    home("import", "ratings", examples / "grades.csv", "--name", "answers", *raters)
    home("run", "--report")
    page = (home.root / "report/index.html").read_text()
    assert found('<dd class="figure">(.*?)</dd>', page) == ["0.2500", "45.1%", "90.0%", "4/4 passed"]


def test_a_users_text_stays_text(golden):
    page = (golden.root / "report/index.html").read_text()
    assert "<script" not in page
    assert MARKUP in html.unescape(page)
    assert all(
        (golden.root / path).parent == golden.root / "report" for path in golden.latest()["plots"].values()
    )
