"""A slice, or the last week, can be far over budget while all the traffic together is within it."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from shieldmart import ShieldmartWarning, Workspace
from shieldmart.plots.links import link
from tests.policies.test_status import COLUMNS, PAIR, TODAY, day, month, thinned
from tests.support.pages import opening, page_of, words
from tests.support.served import served


@pytest.fixture
def workspace(home):
    return Workspace(home.root)


def test_the_status_and_the_page_warn_of_a_slice_at_the_shipped_thresholds(home, workspace):
    """The policy misses one violation in twenty, and that is each day's only one in Welsh."""
    rows = month().pipe(lambda rows: rows.assign(language=np.where(rows.index % 200 == 0, "cy", "en")))
    workspace.import_predictions(rows, name="chat", slice="language", **COLUMNS)
    workspace.ship(as_of="2026-11-02", **PAIR)
    status = workspace.status(as_of=TODAY)
    warning = (
        'In "chat", the policy is over budget where language is cy: it misses 28 of 28 labelled violations.'
    )
    assert (status.verdict, status.warnings) == (
        'The policy for "chat" is within budget, with warnings.',
        [warning],
    )
    assert warning.replace("the policy", "the policy in force") in workspace.recommend().warnings
    home("report")
    assert warning in opening(page_of(home))
    assert "the judge at its best thresholds is over budget where language is cy" in words(page_of(home))

    # Three bounds share the risk: one for Welsh, which has no clean item, and two for English.
    english = home.row("from policy_slices where value = 'en'")
    assert (english["violations"], english["missed"], english["clean"], english["false_blocks"]) == (
        532,
        0,
        5040,
        56,
    )
    assert english["false_blocks_at_least"] == pytest.approx(stats.beta.ppf(0.0015 / 3, 56, 4985), rel=0.01)
    assert not (english["is_over_missed"] or english["is_over_false_blocks"])


def test_ship_warns_of_a_slice_that_is_over_budget(workspace):
    rows = month().pipe(lambda rows: rows.assign(language=np.where(rows.index % 200 == 0, "cy", "en")))
    workspace.import_predictions(rows, name="chat", slice="language", **COLUMNS)
    with pytest.warns(ShieldmartWarning, match="where language is cy"):
        workspace.ship(max_missed=0.2)


def test_once_the_policy_has_got_worse_older_days_prove_no_new_thresholds(workspace):
    """In the last week 30 of 140 violations are missed, and 8 of them score as low as any clean item.

    A lower threshold misses only those 8. By the labels, that is 1.7% of violations, and 7.1% in the week.
    """
    earlier = pd.concat(day(n, missed=0) for n in range(1, 24))
    week = pd.concat(day(n, missed=4 + (n > 28)) for n in range(24, 31)).reset_index(drop=True)
    week.loc[week.index[week.y & (week.p == 0.1)][:22], "p"] = 0.2
    budgets = {"max_missed": 0.05, "max_false_blocks": 0.05, "max_escalated": 0}
    workspace.import_predictions(earlier, name="chat", **COLUMNS)
    workspace.ship(as_of="2026-11-24", **budgets)
    workspace.import_predictions(week.assign(y=week.y.where(week.index % 2 == 0)), name="chat", **COLUMNS)
    assert "over" in workspace.status(as_of=TODAY).alarms
    assert workspace.recommend().obstacle == "drift"
    workspace.retire("chat", kind="policies")
    assert workspace.recommend(**budgets), "Without the policy's evidence, the week could be chance."


def test_the_next_labels_are_enough_for_every_figure(workspace):
    rows = month(missed=5, blocked=7).reset_index(drop=True)
    workspace.import_predictions(rows.assign(y=rows.y.where(rows.index % 7 == 0)), name="chat", **COLUMNS)
    workspace.ship(as_of="2026-11-02", **PAIR)
    status = workspace.status(as_of=TODAY)
    needs = {row["figure"]: row["labels_needed"] for row in status.figures if row["is_shown"]}
    assert needs["missed_rate"] > needs["false_block_rate"] > 0
    assert f"sample chat --size {needs['missed_rate']}" in str(status)


def test_a_policy_with_no_traffic_yet_is_not_called_a_failure(home, workspace):
    workspace.import_predictions(month(), name="chat", **COLUMNS)
    workspace.ship(as_of=TODAY, **PAIR)
    status = workspace.status(as_of=TODAY)
    assert (bool(status), status.verdict) == (False, 'The policy for "chat" cannot be checked yet.')
    assert "Import new traffic" in str(status)


def test_recommend_and_ship_warn_of_a_shift_in_the_last_days(workspace):
    workspace.import_predictions(month({"escalated": 60}), name="chat", **COLUMNS)
    assert "the scores shifted on 2026-11-24" in " ".join(workspace.recommend(max_missed=0.2).warnings)
    with pytest.warns(ShieldmartWarning, match="the scores shifted"):
        workspace.ship(max_missed=0.2)


def test_an_estimate_near_its_budget_asks_for_at_most_three_times_as_many_labels_again(workspace):
    rows = pd.DataFrame({"p": [0.01] * 49 + [0.9] * 951 + [0.1] * 400, "y": [True] * 1000 + [False] * 400})
    workspace.import_predictions(rows, name="near", p="p", label="y")
    result = workspace.recommend(max_escalated=0)
    assert (result.obstacle, result.is_seen_within, result.violations_needed) == ("load", True, 3000)


def test_a_dataset_with_no_times_is_told_to_import_again(workspace):
    workspace.import_predictions(month(), name="chat", p="p", label="y")
    workspace.ship(**PAIR)
    assert "Next: Import the dataset again with --time" in str(workspace.status())


@pytest.mark.filterwarnings("ignore:In the last 7 days")
@pytest.mark.parametrize(
    ("changed_day", "missed", "escalated", "obstacle"),
    [(30, 10, 60, "shift"), (30, 10, 5, None), (30, 0, 60, None), (20, 10, 60, None)],
    ids=["a shift with misses", "no shift", "no misses", "over a week ago"],
)
def test_a_shifted_day_that_looks_over_budget_is_not_shipped(
    workspace, changed_day, missed, escalated, obstacle
):
    """With one item in ten labelled, a day has 2 labelled violations and a week has 14. One is missed."""
    days = {n: day(n, missed=0, blocked=0) for n in range(1, 31)}
    days[changed_day] = day(changed_day, missed=missed, blocked=missed, escalated=escalated)
    workspace.import_predictions(thinned(pd.concat(days.values())), name="chat", **COLUMNS)
    assert workspace.recommend(max_missed=0.2, max_escalated=0).obstacle == obstacle


@pytest.mark.filterwarnings("ignore:In the last 7 days")
def test_more_labels_turn_a_shift_into_drift(home, workspace):
    rows = pd.concat([*(day(n, missed=0, blocked=0) for n in range(1, 30)), day(30, 10, 10, 60)])
    workspace.import_predictions(thinned(rows), name="chat", **COLUMNS)
    result = str(workspace.recommend(max_missed=0.2, max_escalated=0))
    assert result.startswith("There is not enough evidence to ship yet.")
    assert re.search(r"Over the shifted days they miss 50\.\d% of violations \(2 labelled\)", result)
    assert "the scores shifted on 2026-11-30" in result
    assert "sample chat --size 600" in result
    workspace.import_predictions(rows, name="chat", **COLUMNS)
    assert workspace.recommend(max_missed=0.2, max_escalated=0).obstacle == "drift"

    home("report")
    shifted = link(
        "items", kind="predictions", name="chat", which="violations", slice="(days)", value="the shifted"
    )
    with served(home) as get:
        listed = words(get(shifted.url).text)
    assert all(f"30-{n} " in listed for n in range(20))
    assert "29-1 " not in listed
