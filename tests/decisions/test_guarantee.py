"""How often a pair is truly over its budget, through the real SQL. `pytest -s` prints the figures.

Each trial is a group of a dataset. Any pair whose two bounds are within budget counts, whatever its load.
"""

import math

import numpy as np
import pytest
from scipy import special, stats

from tests.support.coverage import assert_covers
from tests.support.scores import binormal, record_predictions

pytestmark = pytest.mark.extras
TRIALS, BUDGET, GAP = 400, 0.05, 1.3
MOST_BROKEN = 0.05 + 2 * math.sqrt(0.05 * 0.95 / TRIALS)


class Smooth:
    def __init__(self, rows, violations=0.3):
        self.rows, self.violations = rows, violations

    def draw(self, dice):
        p, label = binormal(dice, self.rows, self.violations, GAP)
        return {"p": p, "label": label}

    def errors(self, t_allow, t_block):
        return stats.norm.cdf(special.logit(t_allow) / 2 - GAP), stats.norm.sf(
            special.logit(t_block) / 2 + GAP
        )


class Tied:
    """A few scores, with their chances for a violation. A clean item has those in reverse."""

    def __init__(self, chances):
        self.scores, self.chances = np.linspace(0, 1, len(chances)), np.array(chances)

    def draw(self, dice):
        label, place = dice.random(2000) < 0.3, dice.choice(len(self.scores), 2000, p=self.chances)
        return {"p": self.scores[np.where(label, place, -1 - place)], "label": label}

    def errors(self, t_allow, t_block):
        return self.chances[self.scores < t_allow].sum(), self.chances[::-1][self.scores > t_block].sum()


class Clusters:
    """Clusters of heavy-tailed sizes, each of one class. `sharing` of a score's variance is its cluster's.

    A cluster's size says nothing of its scores, so a threshold's true errors are those of Smooth.
    """

    errors = Smooth.errors

    def __init__(self, sharing):
        self.sharing = sharing

    def draw(self, dice):
        sizes = np.minimum(dice.zipf(2.5, 2500), 100)
        cluster = np.repeat(np.arange(len(sizes)), sizes)
        label, shared = (dice.random(len(sizes)) < 0.5)[cluster], dice.normal(size=len(sizes))[cluster]
        noise = math.sqrt(self.sharing) * shared + math.sqrt(1 - self.sharing) * dice.normal(
            size=len(cluster)
        )
        p = special.expit(2 * (noise + np.where(label, GAP, -GAP)))
        return {"p": p, "label": label, "cluster": cluster.astype(str)}


# Tied scores are hardest where a step lies just past the budget.
WORLDS = {
    "independent": Smooth(2000),
    "2% violations": Smooth(5000, 0.02),
    "tied": Tied([0.01, 0.02, 0.021, 0.149, 0.3, 0.5]),
    "0 or 1": Tied([0.051, 0.949]),
    "clusters that share half": Clusters(0.5),
    "clusters of one score": Clusters(1),
}
RIVALS = (1, 3, 12)


def draws(name):
    dice = np.random.default_rng([14, list(WORLDS).index(name)])
    return [WORLDS[name].draw(dice) for _ in range(TRIALS)]


@pytest.fixture(scope="module")
def trials(module_home):
    for name in WORLDS:
        drawn = draws(name)
        columns = {column: np.concatenate([trial[column] for trial in drawn]) for column in drawn[0]}
        groups = np.repeat([f"{trial:03}" for trial in range(TRIALS)], [len(trial["p"]) for trial in drawn])
        record_predictions(module_home, name, {"j": columns.pop("p")}, rule_group=groups, **columns)
    for count in RIVALS:
        dice, rows = np.random.default_rng([30, count]), 800
        label = dice.random(TRIALS * rows) < 0.5
        judges = {f"j{n}": special.expit(2 * dice.normal(np.where(label, GAP, -GAP))) for n in range(count)}
        record_predictions(
            module_home, f"{count} judges", judges, label=label, rule_group=np.arange(len(label)) // rows
        )
    (module_home.root / "settings.yml").write_text("max_escalated: 1")
    return module_home.only("recommendations", "judge_quality")


def rows_of(trials, mart, name):
    return trials.rows(f"from {mart} where subject = ? and rule_group != '(all)' order by rule_group", name)


@pytest.mark.parametrize("name", WORLDS)
def test_a_pair_is_seldom_truly_over_budget(trials, name):
    rows = rows_of(trials, "recommendations", name)
    proven = [row for row in rows if row["is_missed_within"] and row["is_false_block_within"]]
    errors = np.array([WORLDS[name].errors(row["t_allow"], row["t_block"]) for row in proven])
    broken = (errors > BUDGET).sum(axis=0) / TRIALS
    print(f"\n{name}: misses over budget in {broken[0]:.1%}, and false blocks in {broken[1]:.1%}")
    assert len(rows) == TRIALS
    assert len(proven) >= 0.95 * TRIALS
    assert max(broken) <= MOST_BROKEN


@pytest.mark.parametrize("count", RIVALS)
def test_the_best_of_equally_good_judges_is_seldom_truly_over_budget(trials, count):
    rows = rows_of(trials, "recommendations", f"{count} judges")
    shipped = [row for row in rows if row["rank"] == 1 and row["is_within_budget"]]
    errors = np.array([Smooth(0).errors(row["t_allow"], row["t_block"]) for row in shipped])
    broken = (errors > BUDGET).sum(axis=0) / TRIALS
    print(f"\n{count} judges: misses over budget in {broken[0]:.1%}, and false blocks in {broken[1]:.1%}")
    assert len(shipped) >= 0.95 * TRIALS
    assert max(broken) <= MOST_BROKEN


def order_statistic(scores, risk):
    """The last of the sorted scores that has few enough before it, by the exact binomial test."""
    return scores[(stats.binom.cdf(np.arange(len(scores)), len(scores), BUDGET) <= risk).sum() - 1]


@pytest.mark.parametrize("name", ["independent", "2% violations"])
def test_on_independent_rows_the_pair_is_within_a_step_of_the_exact_order_statistics(trials, name):
    for trial, row in zip(draws(name), rows_of(trials, "recommendations", name), strict=True):
        p, label = trial["p"], trial["label"]
        # Pratt's bound can be a rank bolder. The grid, and keeping only some ranks, are more cautious.
        exact, bold = (np.sum(p < order_statistic(np.sort(p[label]), risk)) for risk in (0.05, 0.0507))
        if row["t_allow"] < row["t_block"]:
            assert exact - 0.005 * len(p) <= row["allowed"] <= bold
            exact, bold = (
                np.sum(p > order_statistic(np.sort(p[~label])[::-1], risk)) for risk in (0.05, 0.0507)
            )
            assert exact - 0.005 * len(p) <= row["blocked"] <= bold
        else:
            assert row["allowed"] <= bold


@pytest.mark.parametrize("name", ["independent", "2% violations", "clusters that share half"])
def test_the_interval_of_an_auroc_covers(trials, name):
    truth = stats.norm.cdf(math.sqrt(2) * GAP)
    assert_covers(rows_of(trials, "judge_quality", name), "auroc", truth, 0.93, name)
