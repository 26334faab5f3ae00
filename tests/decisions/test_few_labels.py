"""Estimates from a few labels against the truth, through the real SQL. `pytest -s` prints the figures.

Each trial is a group of a dataset. The judges are simulated, but for that of the README's example.
"""

import itertools
import math

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
from scipy import special, stats

from tests.support.cli import Home
from tests.support.coverage import assert_covers
from tests.support.scores import attacks, record_predictions

pytestmark = pytest.mark.extras
TRIALS, BUDGET = 200, 0.05


class Judged:
    """With a `gap` and no `bias`, a score is the true probability. A cluster shares its leaning."""

    def __init__(self, violations, gap, bias=0.0, cluster=1, items=2000):
        self.violations, self.gap, self.bias, self.cluster, self.items = violations, gap, bias, cluster, items

    def draw(self, dice, rows):
        def alike_in_clusters():
            shared = np.repeat(dice.normal(size=rows // self.cluster), self.cluster)
            return math.sqrt(0.5) * (shared + dice.normal(size=rows))

        label = alike_in_clusters() < stats.norm.ppf(self.violations)
        evidence = alike_in_clusters() + np.where(label, self.gap, -self.gap)
        odds = special.logit(self.violations) + self.bias + max(2 * self.gap, 1) * evidence
        return np.round(special.expit(odds), 5), label


class Attacks:
    """The example's rows, drawn with replacement, and a real judge's scores."""

    cluster, items = 1, 2000

    def draw(self, dice, rows):
        file = attacks()
        drawn = dice.integers(len(file["label"]), size=rows)
        return file["bart_mnli"][drawn], file["label"][drawn]


SMALL = {
    "2% violations": Judged(0.02, gap=1.3),
    "10% violations": Judged(0.1, gap=1.3, bias=1),
    "a useless judge": Judged(0.1, gap=0),
    "clusters of 20": Judged(0.1, gap=1.3, cluster=20),
}
WORLDS = SMALL | {"a good judge": Judged(0.1, gap=1.5, items=8000), "a real judge": Attacks()}
CASES = [*itertools.product(SMALL, ("sample", "uniform"), (100, 300))]
ESCALATED = ("10% violations", "escalated", 2000)
MANY = ("a good judge", "sample", 2000)
REAL = ("a real judge", "sample", 300)


def everything(name):
    return WORLDS[name].draw(np.random.default_rng(0), 2_000_000)


def ece(p, label):
    return np.abs(np.bincount(np.minimum(p * 10, 9).astype(int), p - label)).sum() / len(p)


@pytest.fixture(scope="module")
def trials(module_home, empty, tmp_path_factory):
    dice = np.random.default_rng(15)
    drawn = {name: world.draw(dice, TRIALS * world.items) for name, world in WORLDS.items()}
    unlabelled = Home(tmp_path_factory.mktemp("unlabelled"))
    for name, (p, _) in drawn.items():
        record_predictions(unlabelled, name, {"j": p})
    queues = unlabelled.only("label_queue").rows(
        "select subject, list(priority order by item_id[6:]::int) as priorities from label_queue group by 1"
    )
    priorities = {row["subject"]: np.array(row["priorities"]) for row in queues}

    for case in [*CASES, ESCALATED, MANY, REAL]:
        (name, how, size), (p, label) = case, drawn[case[0]]
        order = priorities[name] if how == "sample" else dice.random(len(p))
        is_labelled = (order.reshape(TRIALS, -1).argsort().argsort() < size).ravel()
        if how == "escalated":
            is_labelled &= (p >= 0.3) & (p <= 0.7)
        places, world = np.arange(len(p)), WORLDS[name]
        columns = {"label": pa.array(label, mask=~is_labelled), "rule_group": places // world.items}
        if world.cluster > 1:
            columns["cluster"] = places // world.cluster
        record_predictions(module_home, str(case), {"j": p}, **columns)
    return module_home.only("violation_rates", "calibration_summary", "recommendations", "judge_quality")


def rows_of(trials, mart, case):
    return trials.rows(f"from {mart} where subject = ? and rule_group != '(all)'", str(case))


@pytest.mark.parametrize("case", [*CASES, REAL], ids=str)
def test_the_intervals_cover(trials, case):
    p, label = everything(case[0])
    assert_covers(rows_of(trials, "violation_rates", case), "violation_rate", label.mean(), 0.93, case)
    assert_covers(rows_of(trials, "calibration_summary", case), "weighted_ece", ece(p, label), 0.93, case)


def test_labels_of_escalated_items_alone_give_no_rate_and_do_not_exclude_the_truth(trials):
    p, label = everything(ESCALATED[0])
    rates = rows_of(trials, "violation_rates", ESCALATED)
    assert_covers(rates, "violation_rate", label.mean(), 1, ESCALATED)
    assert_covers(
        rows_of(trials, "calibration_summary", ESCALATED), "weighted_ece", ece(p, label), 1, ESCALATED
    )
    assert {row["violation_rate"] for row in rates} == {None}
    assert {row["obstacle"] for row in rows_of(trials, "recommendations", ESCALATED)} == {"uneven_labels"}


def test_two_thousand_labels_give_a_recommendation_that_keeps_its_guarantee(trials):
    p, label = everything(MANY[0])
    violations, clean = p[label], p[~label]
    shipped = [row for row in rows_of(trials, "recommendations", MANY) if row["is_within_budget"]]
    errors = np.array(
        [(np.mean(violations < row["t_allow"]), np.mean(clean > row["t_block"])) for row in shipped]
    )
    broken = (errors > BUDGET).sum(axis=0) / TRIALS
    print(f"\n{len(shipped) / TRIALS:.1%} ship. Over budget: misses {broken[0]:.1%}, blocks {broken[1]:.1%}")
    assert len(shipped) >= 0.8 * TRIALS
    assert max(broken) <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / TRIALS)
    assert_covers(
        rows_of(trials, "judge_quality", MANY), "auroc", stats.norm.cdf(math.sqrt(2) * 1.5), 0.93, MANY
    )
