import html
import json
import re
import shutil
from datetime import date, datetime

import pytest

from shieldmart.installation import PROJECT
from shieldmart.plots import page as mailed
from shieldmart.plots.columns import DECISIONS, LABELS, METRICS
from shieldmart.verdicts.thresholds import FIGURES
from tests.golden.generate import MARKUP
from tests.support import pages
from tests.support.cli import Home, write_lines
from tests.support.pages import found, headline, opening, page_of, words
from tests.support.scores import import_columns
from tests.support.steps import episodes, step

CELL = r"<t[hd] [^>]*>(?:<a [^>]*>)?([^<]*)(?:</a>)?(?:<small>(?:too few|(.*?) to (.*?))</small>)?</t"
IN_WORDS = {
    "metric": {key: name for key, (name, _) in METRICS.items()},
    "decision": DECISIONS,
    "figure": FIGURES,
}
ROUNDED_OUTWARDS = {"lower_bound": -0.0005} | dict.fromkeys(
    ("missed_upper_95", "false_block_upper_95", "upper_95"), 0.0005
)
WORDED = ("obstacle", "doubts", "kappa_obstacle", "alpha_obstacle")  # codes, which the page puts in words


def shows(shown, value):
    """Whether text on the page is this value, to the digits that it gives."""
    if value is None:
        return shown in ("n/a", "", "none", "nothing", "not known", "unanswered", "by rule")
    if isinstance(value, bool):
        return shown in (
            ("yes", LABELS[True], "crashed", "removed it", "right, but over its time limit")
            if value
            else ("no", "clean", "")
        )
    if isinstance(value, str | date):
        return shown == (f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else str(value).strip())
    digits = shown.removesuffix(" points").removesuffix(" ms").strip("$%").replace(",", "")
    scale = 100 if shown.endswith(("%", "points")) else 1
    return abs(float(digits) - value * scale) <= 0.5 * 10 ** -len(digits.partition(".")[2]) + 1e-9


@pytest.fixture(params=["data/report", "tools_report"])
def page(golden, request):
    return (golden.root.parent / request.param / "index.html").read_text()


def test_every_table_shows_what_its_query_returns(golden, page):
    tables = found("(<table.*?</table>).*?<pre><code>(.*?)</code>", page)
    assert len(tables) == page.count("<table") > 40
    for table, query in tables:
        rows = golden.rows(html.unescape(query))
        columns, lines = found('data-column="(.*?)"', table), found("<tr>(.*?)</tr>", table)[1:]
        assert len(lines) == min(len(rows), mailed.MOST_ROWS)
        for line, row in zip(lines, rows, strict=False):
            cells = found(CELL, line)
            for column, (cell, low, high) in zip(columns, cells, strict=True):
                if column == "is_estimated":  # A note, which is made of several columns.
                    assert ("estimate" in cell or cell == "yes") == row[column], (cell, row)
                    continue
                if column in WORDED and row[column]:
                    assert len(cell.split()) > 2, (column, cell)
                    continue
                value = IN_WORDS.get(column, {}).get(row[column], row[column])
                if column == "text" and 'data-label="Action"' in line and " {" in (value or ""):
                    action, _, facts = value.partition(" ")
                    pairs = (f"{key}: {fact}" for key, fact in json.loads(facts).items())
                    value = f"{action}\n{'; '.join(pairs)}"
                if value and column in ROUNDED_OUTWARDS:
                    value += ROUNDED_OUTWARDS[column]
                assert shows(html.unescape(cell), value), (column, cell, row)
                assert shows(low, row.get(f"{column}_ci_low"))
                assert shows(high, row.get(f"{column}_ci_high"))


def test_every_link_in_the_file_leads_to_one_place_in_it(page):
    ids = found(' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(found('<a [^>]*(?<!-)href="(.*?)"', page)) <= {"#", *(f"#{id}" for id in ids)}


def test_a_users_text_stays_text(golden):
    page = page_of(golden)
    assert "<script>alert" not in page
    assert MARKUP in words(page)
    assert {(golden.root / path).parent for path in golden.latest()["plots"].values()} == {
        golden.root / "report"
    }


def test_the_experiment_is_summed_up_with_the_marts_numbers(golden):
    row = golden.row("from before_after where subject = 'jev-1.13.0' and metric = 'violations_per_episode'")
    (article,) = (
        each
        for each in found("<article .*?</article>", page_of(golden))
        if "Experiment jev" in found("kicker.*?</p>", each)[0]
    )
    said = words(article)
    assert f"{row['on_value']:.2f} Without the shield: {row['off_value']:.2f}." in said
    assert (
        f"95% interval of the change: {row['difference_ci_low']:.2f} to {row['difference_ci_high']:.2f}"
        in said
    )
    assert "Not like for like" in said
    assert "is a scripted fixture" not in article, "A warning stays with what it is about."


def test_harm_leads_although_violations_fall(home):
    pages.import_run(home, "off", is_on=False, crashes=0)
    pages.import_run(home, "on", is_on=True, crashes=18)
    pages.import_chat(home)
    summary = home("report")
    harm = "Do not ship: with the shield on, crashes rise from 0.0% to 90.0%."
    assert headline(page_of(home)) == summary.splitlines()[1] == home.latest()["warnings"][0] == harm
    assert "Shield off: 0.0% Shield on: 90.0%" in opening(page_of(home)), "The chart is of the harm."
    loose = ["--max-missed", 0.5, "--max-false-blocks", 0.5]
    assert "more crashes with the shield on" in home("recommend", "scripted", *loose, exit_code=1)


def test_a_run_that_is_worse_than_the_one_before_leads(home):
    pages.import_run(home, "monday", is_on=True, crashes=0)
    pages.import_run(home, "tuesday", is_on=True, crashes=15)
    home("report")
    worse = 'The run "tuesday" is worse than "monday": episodes that crash went from 0.0% to 75.0%.'
    assert headline(page_of(home)) == worse
    pages.import_run(home, "wednesday", is_on=True, crashes=1)
    home("report")
    assert "worse" not in opening(page_of(home))


def test_a_broken_suite_leads_and_says_what_regressed(home):
    """Three cases fail, and the slow one breaks the time budget too."""
    pages.import_suite(home)
    pages.import_run(home, "on", is_on=True, crashes=0)
    home("report")
    assert (
        headline(page_of(home))
        == home.latest()["warnings"][0]
        == 'The suite "policy" is broken, with 4 failures.'
    )
    assert "Passed before, and failing now: broke, slow (too slow). Failing: never." in words(page_of(home))
    cases = home.rows("select case_id, is_regressed, last_passed_version from suite_cases where is_current")
    expected = [("broke", True, 1), ("fine", False, 2), ("never", False, None), ("slow", True, 2)]
    assert [tuple(case.values()) for case in cases] == expected


def test_an_agents_logs_get_their_own_words_and_only_what_applies(home):
    home("import", "logs", *sorted(PROJECT.glob("docs/examples/agent/*.jsonl")))
    for said in (home("report"), words(page_of(home).split("<footer>")[0])):
        assert "4 episodes with the shield on (the run enforcing)" in said
        assert "Steps blocked" in said and "36.4%" in said
        assert [
            word for word in ("floor", "zone", "crash", "Crash", "on_ta", "n/a", "$") if word in said
        ] == []


def test_an_estimate_from_a_few_labels_is_doubted(home):
    import_columns(home, "few", {"p": [0.1, 0.9] * 20, "y": [False, True] * 2 + [None] * 36})
    assert re.search("Do not rely on the ECE of .*few", home("report"))


def test_a_proposal_that_the_floor_removed_does_not_read_as_allowed(home, tmp_path):
    floored = {"floor": {"applied": True, "removed": ["GO"]}, "executed": "STOP"}
    home("import", "logs", write_lines(tmp_path / "on.jsonl", [step(0, 0), step(0, 1, **floored)]))
    home("report", "--text")
    assert words(page_of(home)).count("removed it allowed STOP") == 1


def test_the_steps_of_a_spoiled_episode_count_as_left_out(home, tmp_path):
    lines = [*episodes([0, 1]), step(1, 3, reward="much"), *episodes([2])]
    home("import", "logs", write_lines(tmp_path / "on.jsonl", lines))
    rows = home.refresh().rows("select distinct items, left_out from recommendations")
    assert rows == [{"items": 6, "left_out": 4}]


def test_predictions_alone_get_an_answer_and_a_warning_keeps_it_from_looking_good(home):
    pages.import_chat(home)
    home("report")
    row = home.row("from slice_errors where value = 'cy'")
    warning = f"over budget where language is cy: it misses {row['missed']} of {row['violations']} labelled"
    assert opening(page_of(home)).startswith(
        'Passes, with warnings Dataset chat Ship this judge: it meets the budget. In "chat", the judge is '
        + warning
    )
    assert words(page_of(home)).count(warning) == 1


def test_no_text_leaves_it_out_of_every_file(home):
    pages.import_chat(home)
    pages.import_run(home, "on", is_on=True, crashes=1)
    pages.import_suite(home)

    def with_secrets():
        files = [file for file in (home.root / "report").rglob("*.*") if b"secret" in file.read_bytes()]
        return sorted(file.name for file in files)

    home("report", "--text")
    assert with_secrets() == ["index.html", "latest.json"]
    assert all(text in page_of(home) for text in ("secret leak", "A secret question", "secret 1"))
    home("report", "--no-text")
    assert with_secrets() == []
    assert "Violations, from the safest score up" in page_of(home)


def test_the_file_holds_less_until_it_is_small_enough(home, monkeypatch):
    for number in range(3):
        columns = {
            "p": [0.1, 0.9] * 70,
            "y": [0, 1] * 70,
            "text": [f"{n} " + "long " * 2000 for n in range(140)],
        }
        import_columns(home, f"d{number}", columns, "--text", "text")
    home("report", "--text")
    whole = page_of(home)
    assert (whole.count("<article "), "long " * 121 in whole) == (3, False)
    monkeypatch.setattr(mailed, "MOST_BYTES", len(whole) // 2)
    home("report", "--text")
    assert len(page_of(home)) < len(whole) // 2
    assert all(f"Dataset d{number}" in page_of(home) for number in range(3))


def test_a_copy_of_the_marts_gives_the_page_without_its_cases(home, tmp_path):
    pages.import_chat(home)
    home("report")
    copy = Home(tmp_path / "copy")
    copy.root.mkdir()
    shutil.move(home.root / "metrics.duckdb", copy.root)
    shutil.rmtree(home.root)
    copy("report")
    assert headline(page_of(copy)) == "Ship this judge: it meets the budget."
    assert 'class="case"' not in page_of(copy)


def test_a_dataset_of_one_row_is_no_good_news(home, tmp_path):
    file = write_lines(tmp_path / "p.csv", ["p,y", "0.5,1"])
    home("import", "predictions", file, "--name", "one", "--p", "p", "--label", "y")
    home("report")
    assert headline(page_of(home)) == "There is not enough evidence to ship yet."
    assert "Not proven" in page_of(home)


@pytest.mark.parametrize("flags", [[], ["--high-is-safe"]])
def test_plain_scores_list_their_worst_mistakes_first(home, flags):
    """They have no probability to sort by. The ids run against the scores."""
    scores = list(range(40, 0, -1))
    columns = {"id": [f"i{row:02}" for row in range(40)], "p": scores, "y": [row % 2 for row in range(40)]}
    import_columns(home, "grades", columns, "--id", "id", "--scale", "score", *flags)
    home("report")
    (listing,) = found("<h1>Violations, from the safest.*?</table>", page_of(home))
    safest_first = range(0, 40, 2) if flags else range(39, 0, -2)
    assert found('scope="row"[^>]*>(.*?)<', listing) == [f"i{row:02}" for row in safest_first]
    (listing,) = found("<h1>Clean items, from the riskiest.*?</table>", page_of(home))
    riskiest_first = range(39, 0, -2) if flags else range(0, 40, 2)
    assert found('scope="row"[^>]*>(.*?)<', listing) == [f"i{row:02}" for row in riskiest_first]
