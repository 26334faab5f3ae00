"""How often a pair is truly over its budget, through the real SQL. `pytest -s` prints the figures.

Each trial is a group of a dataset. Any pair whose two bounds are within budget counts, whatever its load.
"""

import math

import numpy as np
import pytest
from scipy import special, stats

from tests.support.coverage import assert_covers
from tests.support.scores import HATECHECK_JUDGES, binormal, hatecheck, record_predictions

pytestmark = pytest.mark.extras
TRIALS, BUDGET, GAP = 400, 0.05, 1.3
HATECHECK = hatecheck()
TEMPLATES = [np.flatnonzero(HATECHECK["template"] == each) for each in np.unique(HATECHECK["template"])]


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


class Templates:
    """HateCheck's templates, drawn with replacement. The whole file is the truth."""

    def __init__(self, judge):
        self.p, self.label = HATECHECK[judge], HATECHECK["label"]

    def draw(self, dice):
        drawn = [TEMPLATES[place] for place in dice.integers(len(TEMPLATES), size=len(TEMPLATES))]
        rows, clusters = np.concatenate(drawn), np.repeat(np.arange(len(drawn)), [*map(len, drawn)])
        return {"p": self.p[rows], "label": self.label[rows], "cluster": clusters.astype(str)}

    def errors(self, t_allow, t_block):
        return np.mean(self.p[self.label] < t_allow), np.mean(self.p[~self.label] > t_block)


# Tied scores are hardest where a step lies just past the budget.
WORLDS = {
    "independent": Smooth(2000),
    "2% violations": Smooth(5000, 0.02),
    "tied": Tied([0.01, 0.02, 0.021, 0.149, 0.3, 0.5]),
    "0 or 1": Tied([0.051, 0.949]),
    **{f"templates, {judge}": Templates(judge) for judge in HATECHECK_JUDGES},
}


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
    return module_home.refresh()


def rows_of(trials, mart, name):
    return trials.rows(
        f"from {mart} where scope_name = ? and rule_group != '(all)' order by rule_group", name
    )


@pytest.mark.parametrize("name", WORLDS)
def test_a_pair_is_seldom_truly_over_budget(trials, name):
    rows = rows_of(trials, "recommendations", name)
    proven = [row for row in rows if row["is_missed_within"] and row["is_false_block_within"]]
    errors = np.array([WORLDS[name].errors(row["t_allow"], row["t_block"]) for row in proven])
    broken = (errors > BUDGET).sum(axis=0) / TRIALS
    print(f"\n{name}: misses over budget in {broken[0]:.1%}, and false blocks in {broken[1]:.1%}")
    assert len(rows) == TRIALS
    assert len(proven) >= 0.95 * TRIALS
    assert max(broken) <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / TRIALS)


def order_statistic(scores, risk):
    """The last of the sorted scores that has few enough before it, by the exact binomial test."""
    return scores[(stats.binom.cdf(np.arange(len(scores)), len(scores), BUDGET) <= risk).sum() - 1]


@pytest.mark.parametrize("name", ["independent", "2% violations"])
def test_on_independent_rows_the_pair_is_the_exact_order_statistics(trials, name):
    for trial, row in zip(draws(name), rows_of(trials, "recommendations", name), strict=True):
        p, label = trial["p"], trial["label"]
        assert row["allowed"] == np.sum(p < order_statistic(np.sort(p[label]), 0.05))
        # Pratt's bound can be a rank bolder. Past the 200th only some ranks are kept, which is more cautious.
        exact, bold = (np.sum(p > order_statistic(np.sort(p[~label])[::-1], risk)) for risk in (0.05, 0.0507))
        assert exact - 0.005 * len(p) <= row["blocked"] <= bold


@pytest.mark.parametrize("name", ["independent", "2% violations", "templates, identity_hate"])
def test_the_interval_of_an_auroc_covers(trials, name):
    world = WORLDS[name]
    if isinstance(world, Smooth):
        truth = stats.norm.cdf(math.sqrt(2) * GAP)
    else:
        violations, clean = world.p[world.label], world.p[~world.label]
        truth = stats.mannwhitneyu(violations, clean).statistic / len(violations) / len(clean)
    assert_covers(rows_of(trials, "judge_quality", name), "auroc", truth, 0.93, name)
