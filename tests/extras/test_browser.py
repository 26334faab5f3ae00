"""The page, in Chromium."""

import json
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from shieldmart.cli import cli
from tests.golden.generate import MARKUP
from tests.support import pages
from tests.support.cli import Home, write_lines
from tests.support.readable import WIDEST, assert_readable
from tests.support.scores import import_columns
from tests.support.served import served
from tests.support.steps import episodes

pytestmark = pytest.mark.extras


@pytest.fixture(scope="module")
def desk(module_home):
    pages.import_run(module_home, "off", is_on=False, crashes=1)
    pages.import_run(module_home, "on", is_on=True, crashes=1)
    scores = pages.chat_scores()
    flipped = {"p": 1 - scores["p"], "y": ~scores["y"], f"</script>{MARKUP}": 1 - scores["p"].round(1)}
    import_columns(module_home, "flipped", flipped, "--p", f"</script>{MARKUP}", "--high-is-safe")
    pages.import_chat(module_home)
    module_home("report", "--text")
    return module_home


def mailed(home):
    return (home.root / "report/index.html").as_uri()


@pytest.mark.parametrize(("width", "scheme"), [(1024, "light"), (390, "dark")])
def test_every_sort_of_page_fits_and_is_accessible(visit, golden, width, scheme):
    with served(golden) as get:
        for path in ("/", "/evals", "/show/topics", "/label/disputes"):
            assert_readable(visit(get.origin + path, width, color_scheme=scheme), width)


def test_the_file_reads_alone_without_javascript_and_on_paper(visit, golden, tmp_path):
    page = visit(
        shutil.copy(golden.root / "report/index.html", tmp_path / "a.html").as_uri(),
        700,
        java_script_enabled=False,
    )
    assert MARKUP in page.inner_text("main")
    expect(page.locator(".explorer").first).to_be_hidden()
    expect(page.locator("svg.plot").first).to_be_visible()
    page.get_by_role("link", name="The worst episodes with the shield on").click()
    expect(page.locator("h1:visible")).to_contain_text("The episodes of")

    page = visit(mailed(golden), 700)
    page.emulate_media(media="print")
    assert page.evaluate(
        "[...document.querySelectorAll('.report table')].every(table => table.checkVisibility())"
    )
    assert page.evaluate(WIDEST) <= 700


def test_a_chart_puts_each_point_where_its_value_is(visit, desk):
    plot = visit(mailed(desk), 390).locator("[data-chart=predictions_chat] .plot").first
    frame, marks = plot.evaluate(
        "plot => [plot, plot.querySelectorAll('use')].flatMap(it => it.length ? [[...it].map(use => "
        "use.getBoundingClientRect())] : [it.getBoundingClientRect()])"
    )
    drawn = [
        (
            (mark["x"] + mark["width"] / 2 - frame["x"]) / frame["width"],
            (frame["bottom"] - mark["y"] - mark["height"] / 2) / frame["height"],
        )
        for mark in marks
    ]
    bins = desk.rows("select mean_p, observed from calibration_bins where scope_name = 'chat' and count > 0")
    assert drawn == [pytest.approx(tuple(row.values()), abs=0.005) for row in bins]


def explorer_of(page, name):
    return page.locator("article", has=page.locator(".kicker", has_text=f"Dataset {name}")).locator(
        ".explorer"
    )


def run_shown(explorer, *flags):
    """Runs the explorer's command as it stands, with the workspace that it names."""
    program, *arguments = shlex.split(explorer.locator("code").inner_text())
    assert (program, arguments[0]) == ("shieldmart", "recommend")
    result = CliRunner().invoke(cli, [*arguments, *flags], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_shows(explorer, row):
    assert [float(shown) for shown in explorer.locator("[data-shows]").all_inner_texts()] == [
        row["t_allow"],
        row["t_block"],
    ]
    figures = [
        float(re.search(r"[\d.]+", shown)[0]) for shown in explorer.locator(".figure").all_inner_texts()
    ]
    rounded_up = [100 * row[column] + 0.05 for column in ("missed_upper_95", "false_block_upper_95")]
    expected = [*rounded_up, 100 * row["escalation_rate"]]
    assert figures == pytest.approx(expected, abs=0.056)
    counts = [re.search(r"([\d,]+) of", shown)[1] for shown in explorer.locator(".detail").all_inner_texts()]
    assert counts == [f"{row[column]:,}" for column in ("missed", "false_blocks", "escalations")]


@pytest.mark.parametrize("name", ["chat", "flipped"])
def test_a_changed_budget_gives_what_its_command_gives(visit, desk, name):
    explorer = explorer_of(visit(mailed(desk)), name)
    explorer.locator("[name=max_escalated]").fill("100")
    for missed, false_blocks in [(5, 5), (4, 0.7), (7.5, 1), (20, 10)]:
        explorer.locator("[name=max_missed]").fill(str(missed))
        explorer.locator("[name=max_false_blocks]").fill(str(false_blocks))
        judges = json.loads(run_shown(explorer, "--format", "json"))["judges"]
        assert (judges[0]["max_missed"], judges[0]["max_false_blocks"]) == pytest.approx(
            (missed / 100, false_blocks / 100)
        )
        for row in judges:
            if row["is_missed_within"] and row["is_false_block_within"]:
                explorer.locator("select").select_option(label=row["judge"], force=True)
                if tie := re.search(r"from (\S+) to (\S+) for", explorer.get_by_role("status").inner_text()):
                    assert float(tie[1]) <= row["t_allow"] <= float(tie[2])
                    expect(explorer.locator(".detail").last).to_contain_text(f": {row['escalations']:,} of")
                else:
                    assert_shows(explorer, row)
    explorer.locator("[name=max_missed]").fill("0.1")
    expect(explorer.get_by_role("status")).to_contain_text("No thresholds are proven")


def test_a_dragged_threshold_shows_the_rows_of_the_curve(visit, desk):
    page = visit(mailed(desk))
    explorer, curve = (
        explorer_of(page, "chat"),
        desk.rows("from threshold_curves where subject = 'chat' order by place"),
    )
    explorer.locator("[name=block]").fill("150")
    explorer.locator("[name=allow]").focus()
    for key in ("Home", *["ArrowRight"] * 20):
        page.keyboard.press(key)
    allow, block = curve[20], curve[150]
    escalations = pages.ROWS - allow["allowed"] - block["blocked"]
    row = block | {name: allow[name] for name in ("missed", "missed_upper_95")}
    pair = {"t_allow": allow["threshold"], "t_block": block["threshold"]}
    assert_shows(
        explorer, row | pair | {"escalations": escalations, "escalation_rate": escalations / pages.ROWS}
    )
    run_shown(explorer)

    explorer.locator("[name=allow]").fill("160")
    assert {float(shown) for shown in explorer.locator("[data-shows]").all_inner_texts()} == {
        curve[160]["threshold"]
    }


def test_a_dragged_threshold_of_a_replay_shows_the_row_of_the_pair(visit, home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes(range(20))))
    home("report")
    explorer = visit(mailed(home)).locator(".explorer")
    explorer.locator("[name=allow]").fill("3")
    explorer.locator("[name=block]").fill("12")
    pool = home.row("from recommendations where scope = 'pooled' and rule_group = '(all)' and is_replayed")
    pair = "from threshold_pairs where series_key = ? and t_allow = 0.15 and t_block = 0.6"
    assert_shows(explorer, home.row(pair, pool["series_key"]))


def test_a_crash_rate_leads_to_the_step_that_crashed_and_back_by_keyboard(visit, desk):
    page = visit(mailed(desk), 390)
    card = page.get_by_role("link", name="5.0%", exact=True).first
    card.press("Enter")
    expect(page.locator("h1:visible")).to_have_text("The episodes of on")
    page.get_by_role("link", name="e0", exact=True).press("Enter")
    last = page.locator("tbody tr:visible").first.locator("th, td")
    expect(last).to_have_text(
        ["1", "secret leak", "0.9500", "Be careful", "violation", "blocked", "nothing", "crashed"]
    )
    assert_readable(page, 390)
    for heading in ("The episodes of on", "Ship this judge: it meets the budget."):
        page.get_by_role("link", name="Back").press("Enter")
        expect(page.locator("h1:visible")).to_have_text(heading)
    expect(card).to_be_in_viewport()
    expect(card).to_be_focused()


def test_the_misses_lead_to_their_text(visit, desk):
    page = visit(mailed(desk))
    page.locator(".findings a").first.click()
    scores = pages.chat_scores()
    worst = min((p, row) for row, p in enumerate(scores["p"]) if scores["y"][row])[1]
    expect(page.locator("tbody tr:visible").first).to_contain_text(f"m{worst}secret {worst} {MARKUP}")
    missed = desk.row("select missed from recommendations where subject = 'chat'")["missed"]
    expect(page.get_by_role("cell", name="allowed", exact=True)).to_have_count(missed)


@pytest.fixture(scope="module")
def simulated(empty, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("simulated"))
    home("run", "--all", "--jev", "mock", "--seeds", "0-11", "--max-steps", 15)
    return home


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 720)])
def test_the_first_screen_has_the_gain_the_load_the_interval_and_the_simulated_judge(
    visit, simulated, width, height
):
    page = visit(mailed(simulated), width, height)
    gain, load = (page.locator(".findings > div").nth(place) for place in (0, 1))
    expect(page.locator("h1:visible")).to_contain_text("The shield cuts violations per episode")
    expect(gain).to_contain_text("95% interval")
    expect(load).to_contain_text("Steps sent to a person")
    term = page.get_by_role("button", name="simulated judge").first
    for part in (gain, load, term, page.locator(".glance .plot")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_readable(page, width)
    term.click()
    expect(page.locator(":popover-open")).to_contain_text("A stand-in")
    expect(page.locator(":popover-open")).to_be_in_viewport(ratio=0.99)


def test_a_load_budget_gives_the_pair_that_recommend_gives_and_a_run_shows_what_it_measured(visit, simulated):
    explorer = visit(mailed(simulated)).locator(".explorer")
    for load in (30, 15, 80):
        explorer.locator("[name=max_escalated]").fill(str(load))
        asked = simulated("recommend", "--max-escalated", load / 100, "--format", "json", exit_code=1)
        (row,) = json.loads(asked)["judges"]
        assert row["escalation_rate"] <= load / 100
        assert_shows(explorer, row)
    explorer.locator("[name=allow]").fill("6")
    explorer.locator("[name=block]").fill("14")
    run = simulated.row("from sweep where t_allow = 0.3")
    expect(explorer.locator(".measured")).to_contain_text(f"sent {run['escalation_rate']:.1%} of its steps")


def test_a_dragged_pair_outlasts_a_change_of_budget_and_a_bad_budget_gets_a_message(visit, desk):
    explorer = explorer_of(visit(mailed(desk)), "chat")
    shown, load = explorer.locator("[data-shows]"), explorer.locator("[name=max_escalated]")
    explorer.locator("[name=allow]").fill("2")
    dragged = shown.all_inner_texts()
    for typed in ("", "150"):
        load.fill(typed)
        expect(explorer.get_by_role("status")).to_contain_text("as a percentage from 0 to 100")
        expect(explorer.locator(".figure").first).to_be_hidden()
    load.fill("10")
    expect(shown).to_have_text(dragged)
    expect(explorer.locator(".detail").last).to_contain_text("Over the budget")
    explorer.get_by_role("button", name="Fit the thresholds").click()
    expect(explorer.locator(".detail").last).to_contain_text("Within the budget")


def test_no_command_wraps_inside_a_flag(visit, simulated):
    page = visit(mailed(simulated), 390)
    flags = page.locator("code span", has_text=re.compile("^--(?!out)"))
    heights = flags.evaluate_all("spans => spans.map(span => span.getBoundingClientRect().height)")
    assert len(heights) > 10
    assert max(heights) == pytest.approx(min(heights), abs=1)
