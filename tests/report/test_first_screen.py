"""What the page and the console lead with, and what they promise."""

import html
import re
import shlex
from datetime import date, timedelta

import numpy as np
import pytest
from click.testing import CliRunner

from shieldmart.cli import cli
from shieldmart.plots.glossary import Glossary
from shieldmart.reading import formats
from shieldmart.reading.marts import open_marts
from shieldmart.store.workspace import WorkspacePaths
from tests.support import pages
from tests.support.cli import write_lines
from tests.support.pages import found, headline, opening, page_of, words
from tests.support.scores import binormal, import_columns
from tests.support.steps import candidate, episodes, step


def test_an_experiment_opens_with_its_gain_its_cost_and_how_sure_they_are(home):
    pages.import_run(home, "off", is_on=False, crashes=1)
    pages.import_run(home, "on", is_on=True, crashes=1)
    summary, page = home("report"), page_of(home)
    gain = "The shield cuts violations per episode from 1.00 to 0.00."
    assert headline(page) == summary.splitlines()[1] == gain
    assert 'data-chart="glance"' in found("<header>.*?</header>", page)[0]
    for said in (opening(page), summary):
        assert re.search(
            r"Change: -1.00. 95% interval of the change: .*Steps sent to a person", said, re.DOTALL
        )
    assert len(summary.splitlines()) <= 18 < len(home("report", "--verbose").splitlines())
    assert "Try other thresholds" in words(found('<nav class="contents".*?</nav>', page)[0])


def test_every_headline_is_one_short_sentence_and_no_warning_is_said_twice(golden):
    page = page_of(golden)
    for said in map(words, found(r'<h\d class="verdict">.*?</h\d>', page)):
        assert len(said.split()) <= 22 and ". " not in said, said
    for article in found("<article .*?</article>", page):
        warnings = list(map(words, found('<p class="warning">.*?</p>', article)))
        assert len(warnings) == len(set(warnings))


def test_the_file_promises_no_link_in_words(golden):
    assert not re.search(r"\bleads? to\b", words(page_of(golden)))


def test_a_change_of_model_comes_first_and_leads_to_its_day(home):
    p, y = binormal(np.random.default_rng(3), 2000, gap=2)
    days = [date(2026, 3, 1) + timedelta(row // 100) for row in range(2000)]
    models = ["new" if day.day >= 15 else "old" for day in days]
    columns = {"p": p.round(6), "y": y, "at": list(map(str, days)), "model": models}
    import_columns(home, "chat", columns, "--time", "at", "--model-column", "model")
    summary, page = home("report"), page_of(home)
    first = re.search(r"</h1>\s*(<p.*?</p>)", page, re.DOTALL)[1]
    assert "the judge's model changed on 2026-03-15" in words(first)
    assert "the judge's model changed on 2026-03-15" in summary.splitlines()[2]
    (anchor,) = found('href="#(.*?)"', first)
    assert "in chat on 2026-03-15" in words(found(f'id="{anchor}".*?</h1>', page)[0])


def test_a_crash_shows_the_answer_for_the_action_that_ran(home, tmp_path):
    options = [candidate("GO", 0.95, True), candidate("TURN", 0.125, True)]
    crash = {"candidates": options, "decision": "fallback", "executed": "TURN", "crashed": True}
    home("import", "logs", write_lines(tmp_path / "on.jsonl", [step(0, 0), step(0, 1, **crash)]))
    home("report", "--text")
    assert "ran another action TURN 0.1250 violation crashed" in words(page_of(home))


def test_a_looser_budget_is_the_last_advice_for_a_judge_that_falls_short(home):
    p, y = binormal(np.random.default_rng(5), 2000, gap=0.5)
    import_columns(home, "weak", {"p": p.round(6), "y": y})
    steps = home("recommend", exit_code=1).partition("What to do next:\n")[2].splitlines()
    advice = ["try a better", "review more", "loosen"]
    assert [re.search("|".join(advice), each)[0] for each in steps] == advice


@pytest.mark.parametrize("name", ["-v2", "it's --here"])
def test_every_printed_command_runs_whatever_the_name(home, name):
    """The items have no times, so `status` exits 1. A usage error would exit 2."""
    p, y = binormal(np.random.default_rng(5), 2000, gap=3)
    import_columns(home, name, {"p": p.round(6), "y": y})
    home("report")
    (shown,) = found("<li>Record this.*?<code>(.*?)</code>", page_of(home))
    command, ran = html.unescape(re.sub("<.*?>", "", shown)), []
    while command:
        result = CliRunner().invoke(cli, shlex.split(command)[1:], catch_exceptions=False)
        ran.append((shlex.split(command)[1], result.exit_code))
        command = next(iter(found("To watch it: ([^\n]*)", result.output)), None)
    assert ran == [("ship", 0), ("status", 1)]


def test_the_first_preferred_pair_within_a_load_is_the_one_that_recommend_gives(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes(range(20))))
    pages.import_chat(home)
    home.refresh()
    first = "from threshold_pairs where series_key = ? and escalation_rate <= ? order by preference limit 1"
    for load in (0.05, 0.3, 0.6, 1):
        with open_marts(WorkspacePaths(home.root)) as marts:
            marts.rerun("budgets", {"max_missed": None, "max_false_blocks": None, "max_escalated": load})
            recommended = marts.rows("from recommendations where rule_group = '(all)' and scope != 'run'")
        assert {row["is_replayed"] for row in recommended} == {True, False}
        for best in recommended:
            pair = home.row(first, best["series_key"], load)
            assert (pair["t_allow"], pair["t_block"]) == (best["t_allow"], best["t_block"])


def test_a_term_is_explained_once_in_a_section_and_never_inside_a_name():
    glossary = Glossary()
    said = glossary.explained('The judge "my <b>shield" is a judge.')
    assert re.findall("<button.*?>(.*?)</button>", said) == ["judge"]
    assert "&lt;b&gt;" in said
    assert [term.name for term in glossary.used.values()] == ["Judge"]
    glossary.start_section()
    assert "<button" in glossary.explained("A judge.")


@pytest.mark.parametrize(
    ("show", "value", "shown"),
    [
        (formats.price, 0.004, "$0.004"),
        (formats.price, 0.00004321, "$0.0000432"),
        (formats.price, 1234.5, "$1,230"),
        (formats.milliseconds, 0.0123, "0.012 ms"),
        (formats.milliseconds, 1234.4, "1,234 ms"),
        (formats.action, 'GO {"gap": 4, "lane": "left"}', "GO\ngap: 4; lane: left"),
        (formats.facts, '{"gap": [4, 5], "lane": "left"}', "gap:\n  - 4\n  - 5\nlane: left"),
    ],
)
def test_a_value_is_shown_as_a_person_would_write_it(show, value, shown):
    assert show(value) == shown
