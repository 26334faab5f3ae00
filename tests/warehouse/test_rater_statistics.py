"""Kappa and alpha through the real SQL, against scikit-learn and the krippendorff package."""

from itertools import combinations

import krippendorff
import numpy as np
import pyarrow as pa
import pytest
from sklearn.metrics import cohen_kappa_score

from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import write_lines
from tests.support.coverage import assert_covers

WORDS = ["awful", "bad", "fair", "good", "great"]
SEEDS = range(4)
TRIALS = 400


def panel(seed):
    """Raters by items, from 0 to 4, with NaN for a gap."""
    dice = np.random.default_rng(seed)
    truth = dice.integers(0, 5, 60)
    grades = np.clip(truth + dice.integers(-1, 2, (2 + seed, 60)), 0, 4).astype(float)
    return np.where(dice.random(grades.shape) < 0.3, np.nan, grades)


@pytest.fixture(scope="module")
def rated(module_home, tmp_path_factory):
    for seed in SEEDS:
        names, order = (WORDS, ["--order", ",".join(WORDS)]) if seed % 2 else (range(1, 6), [])
        rows = [
            {"item": item, "who": f"r{rater}", "grade": names[int(grade)]}
            for (rater, item), grade in np.ndenumerate(panel(seed))
            if not np.isnan(grade)
        ]
        file = write_lines(tmp_path_factory.mktemp("inputs") / "a.jsonl", rows)
        long = ["--item", "item", "--rater-column", "who", "--grade", "grade"]
        module_home("import", "ratings", file, "--name", seed, *long, *order)
        module_home("import", "ratings", file, "--name", f"{seed} as given", *long)
    return module_home.refresh()


@pytest.mark.parametrize("seed", SEEDS)
def test_both_kappas_are_those_of_scikit_learn(rated, seed):
    rows = rated.rows("from rater_agreement where subject = ?", str(seed))
    for row, (a, b) in zip(rows, combinations(panel(seed), 2), strict=True):
        both = ~np.isnan(a + b)
        assert (row["items"], row["unpaired"]) == (both.sum(), (np.isnan(a) != np.isnan(b)).sum())
        for column, weights in (("cohens_kappa", None), ("weighted_kappa", "quadratic")):
            assert row[column] == pytest.approx(
                cohen_kappa_score(a[both], b[both], labels=range(5), weights=weights)
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_both_alphas_are_those_of_the_krippendorff_package(rated, seed):
    row = rated.row("from rater_panels where subject = ?", str(seed))
    for column, level in (("krippendorff_alpha", "nominal"), ("weighted_alpha", "interval")):
        assert row[column] == pytest.approx(krippendorff.alpha(panel(seed), level_of_measurement=level))


def test_words_in_no_order_have_no_weighted_figure(rated):
    assert rated.row("from rater_panels where subject = '1 as given'")["weighted_alpha"] is None
    assert {
        row["weighted_kappa"] for row in rated.rows("from rater_agreement where subject = '1 as given'")
    } == {None}


def joint_chances(shares, slip, is_near):
    """Each rater gives the true grade, or else slips: to a neighbour, or to any grade."""
    steps = np.abs(np.subtract.outer(*[np.arange(len(shares))] * 2))
    slips = (
        (steps == 1) / (steps == 1).sum(1, keepdims=True) if is_near else np.tile(shares, (len(shares), 1))
    )
    given = (1 - slip) * np.eye(len(shares)) + slip * slips
    return given.T @ np.diag(shares) @ given, steps


PANELS = {
    "two grades": ([0.5, 0.5], 0.1, False),
    "a rare grade": ([0.9, 0.1], 0.1, False),
    "guessing": ([0.7, 0.3], 1, False),
    "near misses": ([0.1, 0.15, 0.25, 0.3, 0.2], 0.3, True),
    "rare far misses": ([0.1, 0.15, 0.25, 0.3, 0.2], 0.05, False),
}


@pytest.mark.extras
def test_the_intervals_of_kappa_cover(home):
    """`pytest -s` prints the figures in the docs."""
    dice, truths = np.random.default_rng(0), {}
    for name, shape in PANELS.items():
        joint, steps = joint_chances(*shape)
        chance = np.outer(joint.sum(1), joint.sum(0))
        for items in (25, 100, 500):
            dataset = f"{name}, {items} items"
            for column, distance in (("cohens_kappa", steps > 0), ("weighted_kappa", steps**2)):
                truths[dataset, column] = 1 - (joint * distance).sum() / (chance * distance).sum()
            cells = dice.choice(joint.size, TRIALS * items, p=joint.ravel())
            place = np.arange(len(cells))
            with records.draft(WorkspacePaths(home.root), "ratings") as folder:
                for rater, grades in zip("ab", divmod(cells, len(joint)), strict=True):
                    rows = pa.table({"item": place, "criterion": place // items, "grade": grades})
                    folder.append("ratings", with_values(rows, rater=rater))
                folder.commit(dataset, records.now())
    home.refresh()
    for (dataset, column), truth in truths.items():
        rows = home.rows(f"from rater_agreement where subject = ? and {column} is not null", dataset)
        assert_covers(rows, column, truth, 0.93, dataset)
