"""`shieldmart status`, on traffic whose counts can be worked out by hand."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from shieldmart import Workspace
from tests.support.cli import write_lines
from tests.support.pages import headline, page_of
from tests.support.steps import candidate, step

PAIR = {"t_allow": 0.3, "t_block": 0.7, "max_missed": 0.2, "max_false_blocks": 0.05, "max_escalated": 0.1}
COLUMNS = {"p": "p", "label": "y", "id": "id", "time": "at", "model_column": "model", "append": True}
TODAY = "2026-12-01"


def day(number, missed=1, blocked=2, escalated=5, **changes):
    """Of 200 items on a day of November, the first 20 are violations."""
    counts = [missed, 20 - missed, blocked, escalated, 180 - blocked - escalated]
    p = np.repeat([0.1, 0.9, 0.9, 0.5, 0.1], counts)
    ids = [f"{number}-{n}" for n in range(200)]
    columns = {"id": ids, "p": p, "y": np.arange(200) < 20, "at": f"2026-11-{number:02}", "model": "m1"}
    return pd.DataFrame(columns).astype({"y": "boolean"}).assign(**changes)


def month(last_week=None, **changes):
    return pd.concat([day(n, **changes | ((last_week or {}) if n > 23 else {})) for n in range(1, 31)])


def thinned(rows):
    return rows.assign(y=rows.y.where(rows.index % 10 == 0))


TRAFFIC = {
    "steady": month(),
    "failing": month({"missed": 10}),
    "busy": month({"escalated": 40}),
    "near": month(missed=4),
    "doubtful week": month({"missed": 5}),
    "new model": month({"model": "m2"}),
    "canary": month({"model": ["m2"] * 199 + ["m1"]}),
    "judge died": month({"p": None, "y": pd.NA}),
    "times stopped": pd.concat([month(), day(1, id=range(200), at=None)]),
    "one stray date": pd.concat([month(), day(1, id=range(200), at="2062-11-01")[:1]]),
    "no labels": month(y=pd.NA),
    "labels stopped": month({"y": pd.NA}),
    "only reviewed": month().pipe(lambda rows: rows.assign(y=rows.y.where(rows.p > 0.3))),
    "two policies": month(),
    "no queue": month({"p": [0.9] * 20 + [None] * 30 + [0.1] * 150}),
    # Half of the days are bad, and have a tenth of the labels of the others.
    "uneven": pd.concat(thinned(day(n, 10, 0, 0)) if n % 2 else day(n, 0, 0, 0) for n in range(1, 31)),
}


@pytest.fixture(scope="module")
def home(module_home):
    workspace = Workspace(module_home.root)
    for name, rows in TRAFFIC.items():
        workspace.import_predictions(rows[:400], name=name, **COLUMNS)
    workspace.import_predictions(month(), name="no times", p="p", label="y")
    workspace.import_predictions(month(), name="rescaled", **COLUMNS)
    lines = [
        step(seed, 0, ts=f"2026-11-{24 + seed % 7}T10:00:00Z", candidates=[candidate("GO", p, seed < 70)])
        for seed, p in enumerate([0.1] * 40 + [0.9] * 30 + [0.1] * 100)
    ]
    workspace.import_logs(write_lines(module_home.root.parent / "on.jsonl", lines), experiment="agent")
    for name in [*TRAFFIC, "no times", "rescaled", "agent"]:
        single = {"t_block": 0.3, "max_escalated": 0} if name in ("no queue", "judge died") else {}
        workspace.ship(name, as_of="2026-11-02", **PAIR | single)
    workspace.ship("two policies", as_of="2026-11-21", **PAIR | {"t_allow": 0.6})
    for name, rows in TRAFFIC.items():
        workspace.import_predictions(rows[400:], name=name, **COLUMNS)
    workspace.import_predictions(month(p=50), name="rescaled", p="p", scale="percent", time="at")
    return module_home.refresh()


def figures(home, name):
    rows = home.rows("from policy_status where subject = ? and is_current", name)
    return {(row["figure"], row["days"]): row for row in rows}


def status(home, name, today=TODAY):
    return Workspace(home.root).status(name, as_of=today)


def test_a_figure_has_its_counts_and_its_bounds_over_the_days_since_shipping(home):
    rows = figures(home, "steady")
    assert {key: (row["errors"], row["trials"], row["state"]) for key, row in rows.items()} == {
        (figure, days): (errors * days, trials * days, "within")
        for figure, errors, trials in [
            ("missed_rate", 1, 20),
            ("false_block_rate", 2, 180),
            ("escalation_rate", 5, 200),
        ]
        for days in (7, 28)
    }
    week = figures(home, "failing")["missed_rate", 7]
    assert (week["estimate"], week["lower_bound"], week["upper_95"]) == pytest.approx(
        (0.5, stats.beta.ppf(0.0015, 70, 71), stats.beta.ppf(0.95, 71, 70)), rel=0.002
    )


def test_it_says_in_a_few_lines_that_the_policy_holds(home):
    assert home("status", "steady", "--as-of", TODAY).splitlines() == [
        'The policy for "steady" is within budget.',
        "  Violations missed in the last 28 days: 5.0%. Within the budget of 20%: the true rate is at most "
        "6.8%.",
        "  Clean items blocked in the last 28 days: 1.1%. Within the budget of 5%: the true rate is at most "
        "1.4%.",
        "  Items sent to a person in the last 28 days: 2.5%. Within the budget of 10%: the true rate is at "
        "most 2.9%.",
        "The policy was shipped on 2026-11-02, unproven. From 2026-11-03 to 2026-11-30 it had 5,600 items, "
        "and 5,600 of them have a label.",
    ]


@pytest.mark.parametrize(
    ("name", "alarms", "words"),
    [
        ("failing", ["over"], "Violations missed in the last 7 days: 50.0%. Over the budget"),
        ("busy", ["over"], "Items sent to a person in the last 7 days: 20.0%. Over the budget"),
        ("no queue", ["over"], "Clean items blocked in the last 7 days: 16.7%. Over the budget"),
        ("agent", ["over"], "Violations missed in the last 7 days: 57.1%. Over the budget"),
        ("new model", ["other_model"], "shipped for m1, but the judge has answered with m2"),
        ("canary", ["other_model"], "has answered with m2"),
        ("times stopped", ["left_out"], "200 that are corrupt or have no time"),
        ("no labels", ["too_few_labels"], "About 300 more labels would settle it"),
        ("judge died", ["unanswered"], "over half of the items of 2026-11-30 unanswered"),
        ("no times", ["no_times"], "Import with --time"),
        ("rescaled", ["no_scores"], "has no scores from p"),
    ],
)
def test_it_exits_1_and_says_why(home, name, alarms, words):
    said = json.loads(home("status", name, "--as-of", TODAY, "--format", "json", exit_code=1))
    assert said["alarms"] == alarms
    assert words in str(status(home, name))
    assert "within budget" not in said["verdict"]


def test_a_feed_is_dead_once_its_newest_item_is_over_a_week_old(home):
    assert [status(home, "steady", today).alarms for today in ("2026-12-07", "2026-12-08")] == [[], ["stale"]]
    assert "Has the feed stopped?" in home("status", "steady", exit_code=1)


@pytest.mark.parametrize("name", ["near", "doubtful week", "labels stopped", "only reviewed"])
def test_what_is_not_known_is_no_alarm_and_no_good_news(home, name):
    result = status(home, name)
    assert (result.verdict, result.alarms) == (
        f'The policy for "{name}" is not yet proven to be within budget.',
        [],
    )


def test_one_item_with_a_wrong_date_hides_neither_the_real_days_nor_a_dead_feed(home):
    assert status(home, "one stray date").verdict == 'The policy for "one stray date" is within budget.'
    assert status(home, "one stray date", "2026-12-20").alarms == ["stale"]


def test_with_no_budget_for_misses_it_still_says_when_they_have_risen(empty, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.import_predictions(TRAFFIC["failing"][:4000], name="chat", **COLUMNS)
    workspace.ship(as_of="2026-11-21", max_missed=1, max_escalated=0)
    workspace.import_predictions(TRAFFIC["failing"][4000:], name="chat", **COLUMNS)
    result = workspace.status(as_of=TODAY)
    assert result.verdict == 'The policy for "chat" is within budget, with warnings.'
    assert result.warnings[0].startswith("Violations missed: the rate has risen since the policy was shipped")


def test_among_several_policies_one_must_be_named(home):
    assert "Name one of" in home("status", exit_code=2)


def test_it_warns_where_the_logs_show_that_the_policy_is_not_applied(home):
    assert "The logs show 30 actions that ran although the policy blocks them" in str(status(home, "agent"))


def test_it_names_the_rules_that_came_and_went(home):
    for rules in (("abuse", "spam"), ("abuse", "Spam")):
        days = [day(n) for n in (range(1, 9) if "spam" in rules else range(9, 17))]
        rows = pd.concat(each.assign(rule=rule) for each in days for rule in rules)
        Workspace(home.root).import_predictions(rows, name="renamed", group="rule", **COLUMNS)
        if "spam" in rules:
            Workspace(home.root).ship("renamed", as_of="2026-11-01", **PAIR)
    warnings = " ".join(status(home, "renamed").warnings)
    assert "for these rules of the policy: spam." in warnings
    assert "count as unanswered: Spam." in warnings


def test_with_no_queue_no_person_is_named(home):
    assert "person" not in str(status(home, "no queue"))


def test_a_day_counts_by_its_items_and_not_by_its_labels(home):
    assert figures(home, "uneven")["missed_rate", 28]["estimate"] == pytest.approx(0.25, abs=0.02)


def test_each_policy_decides_the_days_on_which_it_was_in_force(home):
    sql = "select is_current, last_day, errors from policy_status where subject = 'two policies'"
    loads = home.rows(f"{sql} and figure = 'escalation_rate' and days = 28")
    assert [(row["last_day"].day, row["errors"]) for row in loads] == [(20, 5 * 19), (30, 0)]
    days = home.rows("select t_allow, flagged from daily_rates where subject = 'two policies' order by day")
    # The day before any policy takes the newest.
    assert [tuple(row.values()) for row in days] == [(0.6, 21), *[(0.3, 26)] * 19, *[(0.6, 21)] * 10]
    passed = home.row("from violation_rates where subject = 'two policies'")
    assert passed["let_through"] == 19 * 174 + 11 * 179


def test_a_new_policy_is_no_shift_in_the_scores(empty, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.import_predictions(month(escalated=80), name="chat", **COLUMNS)
    workspace.ship(as_of="2026-11-01", **PAIR)
    workspace.ship(as_of="2026-11-26", **PAIR | {"t_allow": 0.6})
    assert workspace.status(as_of=TODAY).warnings == []


def test_a_row_that_was_lost_counts_against_the_windows_that_it_came_in(empty, tmp_path):
    workspace = Workspace(tmp_path)
    spoiled = day(10).astype({"p": object}).assign(p=lambda rows: rows.p.where(rows.index > 1, 7))
    workspace.import_predictions(spoiled, name="chat", **COLUMNS)
    workspace.import_predictions(day(30), name="chat", **COLUMNS)
    workspace.ship(as_of="2026-11-01", **PAIR)
    week, whole = workspace.status().figures[:2]
    bounds = stats.beta.ppf(0.95, 2, 19), stats.beta.ppf(0.95, 4, 37)
    assert (week["upper_95"], whole["upper_95"]) == pytest.approx(bounds, rel=0.005)


def test_sample_favours_the_days_that_are_watched_and_the_items_that_are_allowed(empty, tmp_path):
    workspace, dice = Workspace(tmp_path), np.random.default_rng(4)
    rows = month(p=lambda rows: dice.beta(0.2, 2, len(rows)), y=pd.NA)
    workspace.import_predictions(rows, name="chat", text="id", **COLUMNS)

    def drawn():
        return rows[rows.id.isin(workspace.sample(size=600)["id"].to_pylist())]

    before = drawn()
    workspace.ship(as_of="2026-11-15", **PAIR)
    after = drawn()
    assert (before["at"].min(), after["at"].min()) == ("2026-11-01", "2026-11-15")
    assert (after.p < 0.3).mean() > (before.p < 0.3).mean() + 0.05


def test_the_page_and_latest_json_lead_with_the_policy(empty, tmp_path):
    home = type(empty)(tmp_path / "data")
    Workspace(home.root).import_predictions(TRAFFIC["failing"], name="chat", **COLUMNS)
    Workspace(home.root).ship(as_of="2026-11-02", **PAIR)
    home("report")
    assert headline(page_of(home)) == 'The policy for "chat" is over budget.'
    assert home.latest()["policies"] == [json.loads(home("status", "--format", "json", exit_code=1))]
