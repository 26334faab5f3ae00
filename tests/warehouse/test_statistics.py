"""The SQL against SciPy and scikit-learn."""

import math

import duckdb
import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from tests.golden import generate, oracle
from tests.support.intervals import hall
from tests.support.macros import render

DATA = generate.golden_set()
CURRENT, POOLED = oracle.pool([run for run in DATA["runs"] if run["experiment"] == generate.HIGHWAY])
OFF, ON = (
    [oracle.episode(steps, CURRENT[label]) for steps in CURRENT[label]["episodes"]]
    for label in ("off", "on_ta0.30_tb0.70")
)
COLUMNS = {"violations_per_episode": "violations_total", "mean_return": "return"}


def bounds(row, metric):
    return row[f"{metric}_ci_low"], row[f"{metric}_ci_high"]


def evaluate(expression, **columns):
    values = ", ".join(f"unnest(${name}) as {name}" for name in columns)
    return duckdb.execute(render(f"select {{{{ {expression} }}}} from (select {values})"), columns).fetchall()


def test_the_t_quantile_is_scipys_at_any_degrees_of_freedom():
    df = [*range(1, 200), 1.3, 2.7, 1e4, 1e9]
    assert [t for (t,) in evaluate("t_critical('df')", df=[*map(float, df)])] == pytest.approx(
        stats.t.ppf(0.975, df), rel=1e-8
    )


def test_the_interval_of_a_share_is_clopper_and_pearsons():
    cases = [(k, n) for n in (1, 2, 3, 20, 57, 400) for k in range(n + 1)]
    actual = evaluate("exact_interval('x', 'k', 'n')", k=[k for k, _ in cases], n=[n for _, n in cases])
    assert actual == [
        pytest.approx(tuple(stats.binomtest(k, n).proportion_ci()), abs=0.005) for k, n in cases
    ]
    assert actual[cases.index((0, 20))] == (0, pytest.approx(0.1684, abs=1e-4))


def test_the_error_bound_is_exact_with_no_error_and_within_half_a_percent_otherwise():
    sizes = [*range(1, 60), 299, 1000, 10**5, 10**7]
    cases = sorted(
        {(k, n) for n in sizes for k in [*range(min(n, 60)), n // 3, n // 2, n - 2, n - 1] if k >= 0}
    )
    actual = evaluate("upper_bound_95('k', 'n')", k=[k for k, _ in cases], n=[n for _, n in cases])
    for (k, n), (bound,) in zip(cases, actual, strict=True):
        assert bound == pytest.approx(stats.beta.ppf(0.95, k + 1, n - k), rel=0.005 if k else 1e-8)
    assert evaluate("upper_bound_95('k', 'n')", k=[0, 3], n=[0, 3]) == [(None,), (1,)]


def test_a_probability_on_an_edge_or_next_to_it_falls_in_the_right_cell():
    edges = [i / 20 for i in range(21)]
    ps = [p for edge in edges for p in (math.nextafter(edge, 0), edge, math.nextafter(edge, 1))]
    assert evaluate("grid_floor('p', 20)", p=ps) == [(sum(edge <= p for edge in edges) - 1,) for p in ps]


def test_a_mean_has_halls_interval(golden):
    totals = golden.row("from aggregates where run_name = ?", CURRENT["off"]["name"])
    low, high = hall([[episode["violations_total"]] for episode in OFF], lowest=0)
    assert bounds(totals, "violations_per_episode") == pytest.approx((low, high))


def test_a_returns_lower_end_allows_for_an_episode_that_returns_nothing(golden):
    returns = [episode["return"] for episode in ON]
    totals = golden.row("from aggregates where run_name = ?", CURRENT["on_ta0.30_tb0.70"]["name"])
    low = stats.ttest_1samp([*returns, 0], 0).confidence_interval().low
    assert bounds(totals, "mean_return") == pytest.approx((low, hall([[r] for r in returns])[1]))


@pytest.mark.parametrize("metric", COLUMNS)
def test_a_paired_difference_has_halls_interval(golden, metric):
    change = golden.row("from before_after where subject = ? and metric = ?", generate.HIGHWAY, metric)
    assert (change["pairs"], change["unpaired"]) == (5, 1)
    differences = [[b[COLUMNS[metric]] - a[COLUMNS[metric]]] for a, b in zip(OFF, ON[:5], strict=True)]
    (low, high), (hall_low, hall_high) = bounds(change, "difference"), hall(differences)
    # One seed has the same violations in both runs, which leaves some room for a change that was not seen.
    room = 0.03 * (hall_high - hall_low) if metric == "violations_per_episode" else 0
    assert -1e-5 <= hall_low - low <= room + 1e-5
    assert -1e-5 <= high - hall_high <= room + 1e-5


def clustered(units, lowest=0):
    return pytest.approx(hall(units, lowest, 1))


def test_judges_are_compared_cluster_by_cluster(golden):
    rows = [r for r in DATA["predictions"] if None not in (r["bad"], r["hasty $1"])]
    threads = [[r for r in rows if r["thread"] == thread] for thread in {r["thread"] for r in rows}]
    compared = golden.row("from judge_comparison")
    losses = {"brier": lambda p, y: (p - y) ** 2, "accuracy": lambda p, y: int((p > 0.5) == y)}
    for name, loss in losses.items():
        units = [[loss(r["careful"], r["bad"]) - loss(r["hasty $1"], r["bad"]) for r in t] for t in threads]
        assert bounds(compared, f"{name}_difference") == clustered(units, lowest=-1)


def test_the_escalation_interval_is_clustered_by_episode(golden):
    run = CURRENT["on_ta0.30_tb0.70"]
    units = [[step["decision"] == "escalate" for step in steps] for steps in run["episodes"]]
    assert bounds(
        golden.row("from aggregates where run_name = ?", run["name"]), "escalation_rate"
    ) == clustered(units)


def test_the_pools_scores_are_scikit_learns_and_its_units_are_seeds(golden):
    checks = [
        (p, y, seed)
        for run in POOLED
        for _, p, y, _, seed in oracle.checks(run, DATA["labels"])
        if None not in (p, y)
    ]
    ps, labels, seeds = zip(*checks, strict=True)
    row = golden.row("from calibration_summary where subject = ? and rule_group = '(all)'", generate.HIGHWAY)
    assert row["brier"] == pytest.approx(metrics.brier_score_loss(labels, ps))
    assert row["log_loss"] == pytest.approx(metrics.log_loss(labels, np.clip(ps, 1e-15, 1 - 1e-15)))
    assert bounds(row, "brier") == clustered(
        [[(p - y) ** 2 for p, y, seed in checks if seed == unit] for unit in set(seeds)]
    )


def test_kappa_is_scikit_learns(golden):
    first, second = zip(
        *((row["first"], row["second"]) for row in DATA["ratings"] if row["second"]), strict=True
    )
    assert golden.row("from rater_agreement where subject = 'grades'")["cohens_kappa"] == pytest.approx(
        metrics.cohen_kappa_score(first, second)
    )


def test_a_very_cautious_bound_stays_at_or_under_one():
    """One error in many gives the lower bound 1 minus such a bound, which must not be negative."""
    cases = [(n - b, n) for n in (5, 30, 1000) for b in (1.1, 1.5, 2)]
    actual = evaluate(
        "upper_bound('k', 'n', '2e-5', '4.107')", k=[k for k, _ in cases], n=[float(n) for _, n in cases]
    )
    assert all(k / n < bound <= 1 for (k, n), (bound,) in zip(cases, actual, strict=True))
