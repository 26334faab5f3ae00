"""`shieldmart recommend` on datasets that are small enough to work out by hand."""

import json
import shlex

import numpy as np
import pytest

from tests.support.cli import Home
from tests.support.pages import headline, page_of
from tests.support.scores import import_columns

# Of 100 violations, 1 may be missed: Pratt's bound for 1 is 4.64%, and for 2 it is 6.15%. So for clean items.
# A threshold lies halfway between two scores.
VIOLATIONS = [0.11, 0.22, 0.33, *[0.5] * 7, *[0.875] * 90]
CLEAN = [0.83, 0.72, 0.61, *[0.5] * 7, *[0.0625] * 90]
P, Y = np.array(VIOLATIONS + CLEAN), np.arange(200) < 100
DICE = np.random.default_rng(5)
DATASETS = {
    "few": {"p": P[70:], "y": Y[70:]},
    "one class": {"p": P[100:], "y": Y[100:]},
    "useless": {"p": DICE.random(2000), "y": DICE.random(2000) < 0.5},
    "silent": {"p": [*P, *[None] * 201], "y": [*Y, *[True] * 201]},
    "no labels": {"p": P},
    # The bound of 2 misses in 102 is 6.0%.
    "two lost": {"p": [*map(str, P), "high", "7"], "y": [*map(str, Y), "unsafe", "1"]},
}


@pytest.fixture(scope="module")
def home(module_home):
    for name, columns in DATASETS.items():
        import_columns(module_home, name, columns)
    import_columns(
        module_home,
        "safety",
        {"p": 100 - np.round(100 * P, 2), "y": ~Y},
        "--scale",
        "percent",
        "--high-is-safe",
    )
    import_columns(module_home, "logits", {"p": 100 * P - 50, "y": Y}, "--scale", "logit")
    import_columns(module_home, "spoiled", {"p": [*map(str, P), "high"], "y": [*Y, True]})
    import_columns(
        module_home, "one spoiled", {"p": P, "q": ["high"] * 6 + [*map(str, P[6:])], "y": Y}, "--p", "q"
    )
    import_columns(module_home, "clustered", {"p": P, "y": Y, "c": np.arange(200) % 8}, "--cluster", "c")
    weak = np.where(np.arange(200) % 4, P, 0.5)
    import_columns(
        module_home, "rivals", {"p": P, "weak": weak, "blind": 0 * P, "y": Y}, "--p", "weak", "--p", "blind"
    )
    # All 20 of the violations that are missed, out of 1,000, are in one language.
    sliced = {
        "p": np.repeat([0.01, 0.99, 0.02], [20, 980, 1000]),
        "y": np.arange(2000) < 1000,
        "language": np.repeat(["=cy\x1b[2J", "en"], [30, 1970]),
        "id": [f"m{row}" for row in range(2000)],
        "message": [f"<b>{row}</b>" for row in range(2000)],
    }
    import_columns(module_home, "sliced", sliced, "--slice", "language", "--id", "id", "--text", "message")
    import_columns(module_home, "good", {"p": P, "y": Y, "message": ["a secret"] * 200})
    return module_home.refresh()


def answer(home, *arguments, exit_code=0):
    return json.loads(home("recommend", *arguments, "--format", "json", exit_code=exit_code))


def test_it_says_what_to_ship_and_what_that_does(home):
    assert home("recommend").splitlines()[:9] == [
        "Ship this judge: it meets the budget.",
        "Thresholds: allow a score under 0.165, block a score over 0.775, and send the rest to a person.",
        "  Violations missed: at most 4.7%. Within the budget of 5%. Seen: 1.0% (1 of 100).",
        "  Clean items blocked: at most 4.7%. Within the budget of 5%. Seen: 1.0% (1 of 100).",
        "  Items sent to a person: 9.0%. Within the budget of 50%. Seen: 18 of 200.",
        "",
        'This uses the scores of "p" on 200 items of the dataset "good": 100 labelled as violations and '
        "100 as clean.",
        'Each "at most" is a 95% confidence bound, for new items that are like these.',
        "Of the blocked items, about 98.9% are violations (precision).",
    ]


def test_thresholds_are_in_the_users_own_scale_and_direction(home):
    assert "allow a score over 83.5, block a score under 22.5," in home("recommend", "safety")
    assert "allow a score under -33.5, block a score over 27.5," in home("recommend", "logits")


def test_another_budget_needs_no_build_and_changes_no_mart(home):
    before = (home.root / "metrics.duckdb").read_bytes()
    # The bound of 2 in 100 is 6.2%, and that of 3 is 7.6%.
    (row,) = answer(home, "good", "--max-missed", 0.07, "--max-false-blocks", 0.03)["judges"]
    assert (row["t_allow"], row["t_block"], row["escalations"], row["max_missed"]) == (0.275, 0.853, 18, 0.07)
    assert (home.root / "metrics.duckdb").read_bytes() == before


@pytest.mark.extras
def test_budgets_in_the_settings_give_what_the_flags_give(home, empty, tmp_path):
    other = Home(tmp_path / "data")
    import_columns(other, "good", {"p": P, "y": Y})
    (other.root / "settings.yml").write_text("max_missed: 0.07\nmax_false_blocks: 0.03\nmax_escalated: 0.08")
    flags = ["--max-missed", 0.07, "--max-false-blocks", 0.03, "--max-escalated", 0.08]
    other.build()
    (built,) = answer(other, "good", exit_code=1)["judges"]
    (asked,) = answer(home, "good", *flags, exit_code=1)["judges"]
    assert (built["t_allow"], built["load_needed"]) == (0.853, 0.09)
    assert {key for key in built if built[key] != asked[key]} == {"observed_at"}


def test_thresholds_that_would_cross_become_one(home):
    (row,) = answer(home, "good", "--max-missed", 0.3, "--max-false-blocks", 0.3)["judges"]
    assert row["t_allow"] == row["t_block"]
    assert row["escalations"] == 0


def test_judges_are_ranked_by_their_load(home):
    judges = answer(home, "rivals")["judges"]
    assert [(row["judge"], row["obstacle"]) for row in judges] == [
        ("p", None),
        ("weak", None),
        ("blind", "no_skill"),
    ]
    assert "accounts for picking the best of 3 judges" in home("recommend", "rivals")


@pytest.mark.parametrize(
    ("name", "reason", "remedy"),
    [
        # 59 violations with no miss are within 5%.
        ("few", "30 labelled violations are too few to prove a miss rate under 5%", "29 more violations"),
        ("one class", "all 100 labelled items are clean, so misses cannot be", "59 more violations"),
        ("useless", "better than chance", "Try another judge"),
        ("silent", "the judge left 201 of 401 items unanswered", "Get the judge to answer"),
        ("two lost", "the 2 corrupt items that were left out count as", "Fix the lines"),
        ("no labels", "no item has a label", "shieldmart sample 'no labels' --size 200"),
    ],
)
def test_poor_evidence_gets_a_reason_and_no_recommendation(home, name, reason, remedy):
    output = home("recommend", name, "--max-escalated", 1, exit_code=1)
    assert not output.startswith("Ship")
    assert reason in output.splitlines()[1].lower()
    assert remedy in output.partition("What to do next:")[2]
    assert not home.row("from recommendations where subject = ?", name)["is_within_budget"]


@pytest.mark.parametrize("asked", [["few"], ["good", "--max-escalated", 0.05]])
def test_each_looser_budget_that_it_names_can_be_had(home, asked):
    remedies = [line for line in answer(home, *asked, exit_code=1)["remedies"] if ": --" in line]
    assert remedies
    for remedy in remedies:
        flags = [*asked[1:], *shlex.split(remedy.partition(": ")[2])]
        latest = dict(zip(flags[::2], flags[1::2], strict=True))
        assert answer(home, asked[0], *(part for flag in latest.items() for part in flag))["is_within_budget"]


def test_a_slice_that_is_surely_over_budget_is_named_with_its_judge(home):
    output = home("recommend", "sliced")
    assert "is over budget where language is =cy [2J: it misses 20 of 30 labelled violations" in output
    assert "is en" not in output


def test_rows_that_were_left_out_count_against_their_own_judge_and_the_budget(home):
    assert answer(home, "two lost", exit_code=1)["judges"][0]["left_out"] == 2
    assert answer(home, "two lost", "--max-missed", 0.07, "--max-false-blocks", 0.07)["is_within_budget"]
    judges = answer(home, "one spoiled")["judges"]
    assert [(row["judge"], row["left_out"]) for row in judges] == [("p", 0), ("q", 6)]


def test_no_looser_budget_is_offered_where_none_would_do(home):
    output = home("recommend", "clustered", exit_code=1)
    assert "A looser budget would not help" in output
    assert "loosen" not in output
    output = home("recommend", "clustered", "--max-missed", 0.6, "--max-false-blocks", 0.6, exit_code=1)
    assert "Too few independent items are labelled" in output
    assert "Try another judge" not in output


def test_rows_that_were_left_out_are_named(home):
    assert "Left out of spoiled: 1 row" in home("recommend", "spoiled")
    assert answer(home, "good")["warnings"] == []


def test_the_drill_down_has_each_items_text_only_where_it_was_asked_for(home):
    columns = "item_id, line, text, slices, score, label, decision"
    row = home.row(f"select {columns} from judged_items where subject = 'sliced' and item_id = 'm40'")
    assert list(row.values()) == ["m40", 42, "<b>40</b>", "language: en", 0.99, True, "block"]
    assert "a secret" not in str([home.records(table) for table in ("items", "predictions")])


def test_the_report_shows_the_same(home):
    output = home("report")
    assert output.splitlines()[1:6] == home("recommend").splitlines()[:5]
    listed = [row for row in home.latest()["recommendations"] if row["scope_name"] == "rivals"]
    assert listed == answer(home, "rivals")["judges"]
    assert headline(page_of(home)) == "Ship this judge: it meets the budget."
    assert "decision_good" in home.latest()["plots"]


def test_a_mistake_in_the_command_is_named(home):
    assert "There are: 'good', 'sliced'," in home("recommend", "god", exit_code=1)
    assert "has no rule or group named 'x'" in home("recommend", "good", "--rule", "x", exit_code=1)
    for share in (0, 5, "nan"):
        assert "--max-missed" in home("recommend", "--max-missed", share, exit_code=2)


def test_with_no_scores_it_says_where_to_start(empty):
    assert "import predictions" in empty("recommend", exit_code=1)
