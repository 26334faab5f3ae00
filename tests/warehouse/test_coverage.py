"""Seeded simulations with a known truth, through the real SQL. `pytest -s` prints the figures in the docs."""

import itertools

import numpy as np
import pyarrow as pa
import pytest

from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths
from tests.support.coverage import assert_covers
from tests.support.scores import record_predictions

pytestmark = pytest.mark.extras
TRIALS = 300
ECES = (0, 0.02, 0.04, 0.07)
# The rows of a trial, and how many of them share a cluster.
SIZES = {"100 rows": (100, 1), "1,000 rows": (1000, 1), "20 clusters": (1000, 50)}


def overconfident(dice, mood, ece):
    p = dice.uniform(0.1, 0.9, len(mood))
    return p, p + ece * np.sign(0.5 - p) + 0.1 * mood


def crowded_near_zero(dice, mood, ece):
    p = 0.5 * dice.beta(0.5, 3, len(mood))
    return p, (p + ece) * (1 + 0.6 * mood)


JUDGES = {judge.__name__: judge for judge in (overconfident, crowded_near_zero)}


def record_trials(home, dice, judge, size, ece):
    """Each trial is a group. A cluster's mood shifts the chances of all its rows together."""
    rows, together = SIZES[size]
    place = np.arange(TRIALS * rows)
    mood = dice.uniform(-1, 1, len(place) // together).repeat(together)
    p, chance = JUDGES[judge](dice, mood, ece)
    columns = {"rule_group": (place // rows).astype(str), "cluster": (place // together).astype(str)}
    record_predictions(home, f"{judge} {size} {ece}", {"j": p}, label=dice.random(len(p)) < chance, **columns)


def record_rivals(home, dice, trial):
    """A calibrated judge with a uniform p, against one that always says 0.2."""
    p = dice.random(100)
    judges = {"a": p, "b": np.full(100, 0.2)}
    record_predictions(home, f"rivals {trial}", judges, label=dice.random(100) < p)


def record_gate(home, dice, name, size, error_rate):
    score = dice.uniform(0.5, 1, size)
    label = np.where(dice.random(size) < error_rate(score), "deny", "allow")
    rows = pa.table(
        {
            "line": np.arange(size),
            "request_id": np.arange(size).astype(str),
            "score": score,
            "reference_label": label,
        }
    )
    with records.draft(WorkspacePaths(home.root), "reviews") as folder:
        folder.append("reviews", with_values(rows, role="gate", decision="defer", split="calibration"))
        folder.commit(name, records.now())


# The chance of a false allow at a score, and its mean over the scores from a threshold up.
OVER_BUDGET = {
    "flat": (lambda score: 0.0101, "0.0101"),
    "sloped": (lambda score: 0.08 * (1 - score), "0.04 * (1 - threshold)"),
}


@pytest.fixture(scope="module")
def trials(module_home):
    home, dice = module_home, np.random.default_rng(7)
    for case in itertools.product(JUDGES, SIZES, ECES):
        record_trials(home, dice, *case)
    for trial in range(TRIALS):
        record_rivals(home, dice, trial)
    for trial in range(200):
        for shape, (error_rate, _) in OVER_BUDGET.items():
            record_gate(home, dice, f"{shape} {trial}", 1500, error_rate)
    for trial in range(40):
        record_gate(home, dice, f"safe {trial}", 10_000, lambda score: 0.002)
    return module_home.only("calibration_summary", "judge_comparison", "gate_proposals")


@pytest.mark.parametrize(("judge", "size", "ece"), [*itertools.product(JUDGES, SIZES, ECES)])
def test_the_interval_of_an_ece_covers(trials, judge, size, ece):
    name = f"{judge} {size} {ece}"
    rows = trials.rows("from calibration_summary where subject = ? and rule_group != '(all)'", name)
    assert_covers(rows, "ece", ece, 0.92, name)


# The first judge's Brier score is 1/6 and its accuracy 3/4. The second's are 0.34 and 1/2.
# Their AUROCs are 5/6 and 1/2.
@pytest.mark.parametrize(
    ("metric", "truth"), [("brier", 1 / 6 - 0.34), ("accuracy", 1 / 4), ("auroc", 1 / 3)]
)
def test_the_interval_between_two_judges_covers(trials, metric, truth):
    assert_covers(trials.rows("from judge_comparison"), f"{metric}_difference", truth, 0.93, "100 rows")


def share_of_proposals(trials, shape, condition):
    sql = f"select avg(coalesce(threshold is not null and {condition}, false)::int) as share"
    share = trials.row(f"{sql} from gate_proposals where budget = 0.01 and subject ^@ ?", shape)["share"]
    print(f"\n{shape}, proposed with {condition}: {share:.1%}")
    return share


@pytest.mark.parametrize("shape", OVER_BUDGET)
def test_a_proposed_threshold_is_seldom_over_its_budget(trials, shape):
    assert share_of_proposals(trials, shape, f"{OVER_BUDGET[shape][1]} > budget") <= 0.06


def test_a_gate_well_within_its_budget_gets_a_proposal(trials):
    assert share_of_proposals(trials, "safe", "true") >= 0.9
