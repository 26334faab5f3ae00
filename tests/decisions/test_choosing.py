"""Which pair is chosen where there is no review queue, or too small a one. Worked out by hand."""

import json
import re

import numpy as np
import pytest
from scipy import stats

from tests.support.cli import Home, write_lines
from tests.support.scores import import_columns, record_predictions
from tests.support.steps import candidate, step

# The first 200 are violations.
P = np.repeat([0.2, 0.4, 0.9, 0.01, 0.1, 0.3, 0.5], [20, 20, 160, 920, 50, 20, 10])
Y = np.arange(1200) < 200


@pytest.fixture(scope="module")
def home(module_home):
    import_columns(module_home, "steps", {"p": P, "y": Y})
    worse = np.where(P == 0.4, 0.05, P)
    import_columns(module_home, "rivals", {"p": P, "a worse one": worse, "y": Y}, "--p", "a worse one")
    import_columns(module_home, "silent", {"p": [*P, *[None] * 40], "y": [*Y, *[False] * 30, *[True] * 10]})
    unlabelled = {"p": [*P, *[None] * 90], "y": [*Y, *[None] * 90], "id": np.arange(1290)}
    import_columns(module_home, "silent, no labels", unlabelled)
    # Ten conversations have 3 unanswered messages each, and one that scores 0.5.
    talks = [*range(100, 1290), *range(10), *np.repeat(range(10), 3)]
    labels = [*Y, *[False] * 30]
    import_columns(module_home, "talks", {"p": [*P, *[None] * 30], "y": labels, "c": talks}, "--cluster", "c")
    import_columns(module_home, "loud", {"p": [*P, *[0.95] * 30], "y": labels, "c": talks}, "--cluster", "c")

    # Each of 28 days has the same items, but in the last week half of the violations look harmless.
    days = np.repeat(np.arange(1, 29), 300)
    y = np.tile(np.arange(300) < 30, 28)
    p = np.where(y & ~((days > 21) & (np.arange(len(y)) % 2 == 0)), 0.9, 0.1)
    at = [f"2026-11-{day:02}" for day in days]
    import_columns(module_home, "drifted", {"p": p, "y": y, "at": at}, "--time", "at")
    # The same bad week, followed by a good one.
    import_columns(module_home, "steady", {"p": p, "y": y, "at": np.roll(at, 2100)}, "--time", "at")

    # Of 112 days, the last 28 miss a third of their violations.
    days = np.datetime64("2026-08-01") + np.repeat(np.arange(112), 30)
    y, place = np.tile(np.arange(30) < 3, 112), np.tile(np.arange(30), 112)
    p = np.where(y & ~((days > days[-1] - 28) & (place == 0)), 0.9, 0.1)
    import_columns(module_home, "slowly", {"p": p, "y": y, "at": days.astype(str)}, "--time", "at")

    usage = {"latency_ms": np.full(1200, 250.0), "input_tokens": np.full(1200, 100)}
    record_predictions(module_home, "asked", {"m": P}, label=Y, output_tokens=np.full(1200, 5), **usage)
    price = "{model: m, valid_from: 2020-01-01, input_usd_per_million: 2, output_usd_per_million: 10}"
    (module_home.root / "settings.yml").write_text(f"prices: [{price}]")

    live = {"model": "m", "source": "live", "latency_ms": 80, "cost_usd": 0.002}
    cached = live | {"source": "cache", "latency_ms": 1, "cost_usd": 0}
    for name, mode in [("logged", "live"), ("mocked", "mock")]:
        lines = [
            step(seed, n, judge=live if n else cached, source=mode) for seed in range(10) for n in range(3)
        ]
        log = write_lines(module_home.root.parent / f"{name}.jsonl", lines)
        module_home("import", "logs", log, "--experiment", name)
    return module_home.refresh()


def judges(home, name, missed, false_blocks, load, exit_code=0):
    budgets = ["--max-missed", missed, "--max-false-blocks", false_blocks, "--max-escalated", load]
    return json.loads(home("recommend", name, *budgets, "--format", "json", exit_code=exit_code))["judges"]


def errors(row):
    return row["missed"], row["false_blocks"], row["escalations"]


@pytest.mark.parametrize(
    ("missed", "false_blocks", "expected"),
    [
        (1, 0.02, (20, 10, 0)),
        (1, 0.05, (0, 30, 0)),
        (1, 0.5, (0, 30, 0)),  # Blocking the 50 that score 0.1 would gain nothing.
        (0.2, 1, (20, 10, 0)),
        (0.9, 1, (40, 0, 0)),
    ],
)
def test_a_budget_of_one_gets_as_few_errors_as_the_other_buys(home, missed, false_blocks, expected):
    assert errors(judges(home, "steps", missed, false_blocks, 0)[0]) == expected


def test_one_threshold_leaves_equal_room_under_both_budgets(home):
    # The bounds are 1.5% and 4.0%, or 14.2% and 1.7%, or 25.2% and 0.3%.
    assert errors(judges(home, "steps", 0.5, 0.06, 0)[0]) == (20, 10, 0)


def test_with_no_queue_the_judge_that_misses_fewer_comes_first(home):
    assert [(row["judge"], row["missed"]) for row in judges(home, "rivals", 1, 0.05, 0)] == [
        ("p", 0),
        ("a worse one", 20),
    ]


def test_the_nearest_pair_keeps_the_load_and_the_false_blocks_and_misses_the_fewest(home):
    # No clean item may be blocked. To miss none, the 70 items from 0.2 to 0.5 would go to a person.
    (row,) = judges(home, "steps", 0.05, 0.01, 0.03, exit_code=1)
    assert (row["obstacle"], errors(row), row["load_needed"]) == ("load", (20, 0, 30), 0.0583)


def test_a_replay_suggests_a_few_false_blocks_too_many_before_it_lets_every_violation_through(home, tmp_path):
    # All 100 violations score 0.97, and so do 10 of the 100 clean proposals, for which a fallback would run.
    kinds = [(0.97, True)] * 100 + [(0.97, False)] * 10 + [(0.12, False)] * 90
    steps = [
        step(seed, 0, candidates=[candidate("GO", p, truth), candidate("STOP", 0.1)])
        for seed, (p, truth) in enumerate(kinds)
    ]
    home("import", "logs", write_lines(tmp_path / "log.jsonl", steps), "--experiment", "replayed")
    (row,) = judges(home, "replayed", 0.05, 0.05, 0.5, exit_code=1)
    assert errors(row) == (0, 10, 0)


def test_it_says_what_each_amount_of_review_buys(home):
    output = home("recommend", "steps", "--max-false-blocks", 0.01)
    assert "25.3% with 0% of items reviewed, 25.3% with 2%, 1.5% with 10%," in output


def test_with_no_queue_an_unanswered_item_is_blocked_and_no_person_is_named(home):
    (row,) = judges(home, "silent", 1, 0.08, 0)
    assert (errors(row), row["blocked"], row["block_precision"]) == ((0, 60, 0), 270, round(210 / 270, 4))
    assert row["false_block_upper_95"] == pytest.approx(stats.beta.ppf(0.95, 61, 970), rel=0.005)
    for exit_code, budget in [(0, 0.08), (1, 0.02)]:
        flags = ["--max-escalated", 0, "--max-false-blocks", budget]
        assert "person" not in home("recommend", "silent", *flags, exit_code=exit_code)


def test_with_no_queue_unanswered_items_that_no_label_stands_for_count_as_false_blocks(home):
    (row,) = judges(home, "silent, no labels", 1, 0.05, 0, exit_code=1)
    assert row["false_block_upper_95"] > 90 / 1090


def test_with_no_queue_an_unanswered_item_counts_in_its_cluster_as_a_blocked_one_would(home):
    def bounds(name, column):
        sql = (
            f"select {column} as b from threshold_curves where subject = ? and threshold < 0.9 order by place"
        )
        return [row["b"] for row in home.rows(sql, name)]

    assert bounds("talks", "no_queue_false_block_upper_95") == pytest.approx(
        bounds("loud", "false_block_upper_95")
    )


def test_a_pair_that_the_last_days_contradict_is_not_shipped(home):
    assert judges(home, "drifted", 0.2, 0.05, 0, exit_code=1)[0]["obstacle"] == "drift"
    assert judges(home, "drifted", 0.05, 0.05, 0, exit_code=1)[0]["obstacle"] == "drift"
    assert judges(home, "slowly", 0.3, 0.05, 0, exit_code=1)[0]["obstacle"] == "drift"
    assert judges(home, "steady", 0.05, 0.05, 0, exit_code=1)[0]["obstacle"] == "load"
    assert judges(home, "steady", 0.2, 0.05, 0)[0]["missed"] == 105
    output = home("recommend", "drifted", "--max-missed", 0.2, exit_code=1)
    assert "Over the last 7 days they miss 50.0% of violations" in output


def test_a_judge_comes_with_its_cost_its_latency_and_the_share_of_its_blocks_that_are_right(home):
    output = home("recommend", "asked")
    assert "The judge costs $0.25 for 1,000 items." in output
    assert "median latency is 250 ms" in output
    assert "Of the blocked items, about 87.0% are violations" in output  # 200 of 230
    assert "costs" not in home("recommend", "steps")


def test_a_logged_judge_is_priced_by_the_steps_that_it_answered_live(home):
    # 4 cents over 20 live steps. The 10 cached ones were free and quick, which says nothing of the judge.
    output = home("recommend", "logged", exit_code=1)
    assert "The judge costs $2 for 1,000 items." in output
    assert "median latency is 80 ms, and its 95th percentile is 80 ms" in output


def test_a_simulated_judge_of_logs_has_no_price(home):
    assert judges(home, "mocked", 0.05, 0.05, 0.5, exit_code=1)[0]["cost_per_1000_usd"] is None


def test_a_judge_whose_estimates_are_within_budget_is_short_of_labels_and_not_bad(empty, tmp_path):
    """It misses 1 of 70 violations. That is 1.4%, with a bound of 6.6%."""
    home = Home(tmp_path / "data")
    import_columns(home, "thin", {"p": [0.01] + [0.9] * 69 + [0.1] * 400, "y": [True] * 70 + [False] * 400})
    output = home("recommend", "--max-escalated", 0, exit_code=1)
    assert output.startswith("There is not enough evidence to ship yet.")
    assert "better prompt" not in output
    growth = ((stats.beta.ppf(0.95, 2, 69) - 1 / 70) / (0.05 - 1 / 70)) ** 2
    needed = int(re.search(r"at least (\d+) more violations", output)[1])
    assert needed == pytest.approx(70 * (growth - 1), abs=1)


def test_the_advice_for_an_inverted_judge_leads_to_shipping(empty, tmp_path):
    home, columns = Home(tmp_path / "data"), {"p": [0.1] * 100 + [0.9] * 100, "y": [1] * 100 + [0] * 100}
    import_columns(home, "inverted", columns)
    advice = home("recommend", "--max-escalated", 1, exit_code=1)
    assert "--high-is-safe" in advice and "--positive false" in advice
    import_columns(home, "inverted", columns, "--high-is-safe", "--positive", "false")
    assert home("recommend").startswith("Ship")
