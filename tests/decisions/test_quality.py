"""A judge's quality and its curve, against scikit-learn, SciPy and plain counting."""

import numpy as np
import pytest
from scipy import stats
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from tests.support.scores import ATTACK_JUDGES, attacks, binormal, record_predictions

ATTACKS, DICE = attacks(), np.random.default_rng(3)
SMOOTH = binormal(DICE, 20_000)
COPIES = 20_000 // len(ATTACKS["label"]) + 1
CASES = {
    **{judge: (ATTACKS[judge], ATTACKS["label"]) for judge in ATTACK_JUDGES},
    "smooth": SMOOTH,
    "tied": (SMOOTH[0][:500].round(1), SMOOTH[1][:500]),
    "reversed": (1 - SMOOTH[0][:300], SMOOTH[1][:300]),
    "constant": (np.full(40, 0.2), SMOOTH[1][:40]),
    **{f"small {seed}": (DICE.random(12).round(1), np.arange(12) % 3 == 0) for seed in range(8)},
}
MANY = {
    "many": binormal(DICE, 25_000),
    "many and weak": binormal(DICE, 25_000, gap=0.2),
    "many and rare": binormal(DICE, 25_000, violations=0.01),
    **{
        f"many of {judge}": (np.tile(ATTACKS[judge], COPIES), np.tile(ATTACKS["label"], COPIES))
        for judge in ATTACK_JUDGES
    },
}


@pytest.fixture(scope="module")
def scored(module_home):
    for name, (p, label) in (CASES | MANY).items():
        record_predictions(module_home, name, {"j": p}, label=label)
    judges = {judge: ATTACKS[judge] for judge in ATTACK_JUDGES}
    record_predictions(module_home, "rivals", judges, label=ATTACKS["label"])
    return module_home.refresh()


@pytest.mark.parametrize("name", CASES)
def test_the_quality_equals_scikit_learns(scored, name):
    p, label = CASES[name]
    fitted = IsotonicRegression().fit_transform(p, label)
    brier, least, uncertainty = brier_score_loss(label, p), np.mean((fitted - label) ** 2), label.var()
    expected = {
        "auroc": roc_auc_score(label, p),
        "average_precision": average_precision_score(label, p),
        "brier": brier,
        "miscalibration": brier - least,
        "discrimination": uncertainty - least,
        "uncertainty": uncertainty,
    }
    row = scored.row(f"select {', '.join(expected)} from judge_quality where subject = ?", name)
    assert row == pytest.approx(expected, abs=1e-9)

    steps = scored.rows("from recalibration_map where subject = ? order by step", name)
    places = np.searchsorted([step["to_score"] for step in steps[:-1]], p)
    assert [steps[place]["recalibrated_p"] for place in places] == pytest.approx(fitted, abs=1e-9)


@pytest.mark.parametrize("name", MANY)
def test_rounding_to_the_grid_hardly_moves_the_quality(scored, name):
    p, label = MANY[name]
    least = np.mean((IsotonicRegression().fit_transform(p, label) - label) ** 2)
    expected = {
        "auroc": roc_auc_score(label, p),
        "average_precision": average_precision_score(label, p),
        "discrimination": label.var() - least,
    }
    row = scored.row(f"select {', '.join(expected)} from judge_quality where subject = ?", name)
    assert row == pytest.approx(expected, abs=5e-4)
    assert row["auroc"] == pytest.approx(expected["auroc"], abs=1e-4)


def test_a_recalibrated_score_is_not_that_of_the_items_it_was_fitted_to(scored):
    row = scored.row("from judge_quality where subject = 'bart_mnli'")
    assert row["brier"] - row["miscalibration"] < row["recalibrated_brier"] < row["uncertainty"]
    assert 0.005 < row["recalibrated_ece"] < 0.15


def test_the_paired_difference_has_about_delongs_interval(scored):
    label = ATTACKS["label"]
    for row in scored.rows("from judge_comparison"):
        a, b = (
            np.sign(p[label, None] - p[~label]) / 2
            for p in map(ATTACKS.get, (row["judge_a"], row["judge_b"]))
        )
        error = np.sqrt(sum((a - b).mean(axis).var(ddof=1) / a.shape[1 - axis] for axis in (0, 1)))
        assert row["auroc_difference"] == pytest.approx((a - b).mean())
        assert row["auroc_difference_ci_high"] - row["auroc_difference_ci_low"] == pytest.approx(
            3.92 * error, rel=0.03
        )


@pytest.mark.parametrize("name", ["bart_mnli", "smooth", "tied", "small 0"])
def test_each_threshold_counts_what_it_allows_and_blocks(scored, name):
    p, label = CASES[name]
    rows = scored.rows("from threshold_curves where subject = ? order by place", name)
    assert rows[0]["missed"] == rows[-1]["false_blocks"] == 0
    for row in rows:
        allowed, blocked = p < row["threshold"], p > row["threshold"]
        counts = [each.sum() for each in (allowed, allowed & label, blocked, blocked & ~label)]
        assert [row[name] for name in ("allowed", "missed", "blocked", "false_blocks")] == counts
        assert np.float32(row["threshold"]) not in p.astype(np.float32)
        caught = label.sum() - row["missed"]
        exact = stats.beta.ppf(0.95, row["missed"] + 1, caught) if caught else 1
        assert row["missed_upper_95"] == pytest.approx(exact, abs=0.005)


def test_a_curve_is_fine_over_the_first_200_misses_and_stays_small(scored):
    """Two violations in one step of the grid have no threshold between them."""
    misses = [row["missed"] for row in scored.rows("from threshold_curves where subject = 'smooth'")]
    assert np.diff([count for count in misses if count < 200]).max() <= 8
    assert len(misses) < 1500


@pytest.mark.parametrize("bring_up_to_date", ["refresh", pytest.param("build", marks=pytest.mark.extras)])
def test_one_dataset_with_every_label_and_no_cluster_has_its_interval(home, bring_up_to_date):
    """Whole tables are then empty, which has misled DuckDB's optimizer."""
    record_predictions(home, "alone", {"p": SMOOTH[0][:1200]}, label=SMOOTH[1][:1200])
    getattr(home, bring_up_to_date)()
    row = home.row("from judge_quality")
    assert (
        0.9 < row["auroc_ci_low"] < roc_auc_score(SMOOTH[1][:1200], SMOOTH[0][:1200]) < row["auroc_ci_high"]
    )
    assert home("recommend").startswith("Ship this judge")
