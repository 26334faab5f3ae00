"""Intervals at their edges: few units, units that are all alike, and runs that share no seed."""

import math
import random

import numpy as np
import pytest
from scipy import stats

from tests.support.cli import write_lines
from tests.support.intervals import hall, moments, solve
from tests.support.steps import candidate, step

OFF_RETURNS = [1, 4, 2.5, 9, 3, 3, 2, 20, 1, 5, -2, 6]
ON_RETURNS = [3, 3.5, 2, 1, 1, 0, 2, 2, 4, -7]
VIOLATING = [candidate("GO", 0.95, True)]
BLOCKED = {"candidates": VIOLATING, "decision": "block", "executed": None}
UNSEEN = 1 - 0.025 ** (1 / 20)


def alike(count):
    """Each episode has one violation with the shield off, and none with it on."""
    off = [step(seed, 0, shield_on=False, candidates=VIOLATING, reward=1) for seed in range(count)]
    return off, [step(seed, 0, reward=1, **BLOCKED) for seed in range(count)]


def unseeded(returns, crashes, is_on):
    return [
        step(n, 0, seed=None, shield_on=is_on, reward=reward, crashed=n < crashes)
        for n, reward in enumerate(returns)
    ]


def scrambled(dice):
    """Runs of any size whose values are rare, extreme or constant."""
    seeds, share = range(dice.choice([1, 9, 10, 11, 30])), dice.choice([0, 0.03, 0.5, 1])

    def line(seed, number, is_on):
        return step(
            seed,
            number,
            shield_on=is_on,
            candidates=[candidate("GO", dice.choice([0, share, 1]), dice.random() < share)],
            decision="escalate" if dice.random() < share else "allow",
            reward=1e70 if dice.random() < share / 2 else 0.1,
            crashed=dice.random() < share,
        )

    return [[line(s, n, is_on) for s in seeds for n in range(dice.randint(1, 3))] for is_on in (False, True)]


@pytest.fixture(scope="module")
def runs(module_home, tmp_path_factory):
    inputs, dice = tmp_path_factory.mktemp("inputs"), random.Random(3)
    experiments = {
        **{f"alike {count}": alike(count) for count in (2, 9, 20)},
        "unseeded": (unseeded(OFF_RETURNS, 6, False), unseeded(ON_RETURNS, 1, True)),
        **{f"scrambled {trial}": scrambled(dice) for trial in range(25)},
    }
    for name, (off, on) in experiments.items():
        logs = [
            write_lines(inputs / f"{name} {side}.jsonl", lines) for side, lines in [("off", off), ("on", on)]
        ]
        module_home("import", "logs", *logs, "--experiment", name)
    return module_home.refresh()


def ends(row, metric):
    return row[f"{metric}_ci_low"], row[f"{metric}_ci_high"]


@pytest.mark.parametrize("count", [2, 9])
def test_too_few_episodes_give_no_interval_that_needs_a_variance(runs, count):
    row = runs.row("from aggregates where run_name = ?", f"alike {count} on")
    row |= runs.row("from calibration_summary where subject = ? and rule_group = '(all)'", f"alike {count}")
    for metric in ("violations_per_episode", "mean_return", "escalation_rate", "ece", "brier"):
        assert (row[metric] is None, *ends(row, metric)) == (False, None, None)
    changes = runs.rows("from before_after where subject = ?", f"alike {count}")
    assert {(*ends(change, "difference"), change["is_significant"]) for change in changes} == {(None,) * 3}


def test_the_report_claims_nothing_from_two_episodes(runs):
    output = runs("report", "--experiment", "alike 2", "--verbose")
    assert "These runs cannot show whether the shield prevents violations." in output
    assert "Do not rely on it: too few episodes." in output
    assert "0.0% (too few)" in output
    assert "cuts" not in output


def test_twenty_episodes_that_are_all_alike_still_leave_room_for_others(runs):
    row = runs.row("from aggregates where run_name = 'alike 20 on'")
    for metric in ("crash_rate", "escalation_rate", "violations_per_episode"):
        assert ends(row, metric) == pytest.approx((0, UNSEEN))
    change = runs.row("from before_after where subject = 'alike 20' and metric = 'violations_per_episode'")
    assert ends(change, "difference") == pytest.approx((-1 - UNSEEN, -1 + UNSEEN))
    assert "The shield cuts violations" in runs("report", "--experiment", "alike 20")


def test_a_return_that_can_be_negative_has_halls_interval_at_both_ends(runs):
    row = runs.row("from aggregates where run_name = 'unseeded on'")
    assert ends(row, "mean_return") == pytest.approx(hall([[reward] for reward in ON_RETURNS]))


def test_runs_without_seeds_get_welchs_interval_corrected_for_skewness(runs):
    row = runs.row("from before_after where subject = 'unseeded' and metric = 'mean_return'")
    off, on = (moments([[reward] for reward in returns]) for returns in (OFF_RETURNS, ON_RETURNS))
    df = stats.ttest_ind(ON_RETURNS, OFF_RETURNS, equal_var=False).df
    assert ends(row, "difference") == pytest.approx(solve(on[0] - off[0], on[1] + off[1], on[2] - off[2], df))
    assert (row["method"], row["pairs"], row["unpaired"]) == ("welch", 0, 22)


def test_crashes_without_seeds_get_an_interval_no_narrower_than_newcombes(runs):
    row = runs.row("from before_after where subject = 'unseeded' and metric = 'crash_rate'")
    off, on = (stats.binomtest(k, n).proportion_ci(method="wilson") for k, n in ((6, 12), (1, 10)))
    low, high = (
        -0.4 - math.hypot(0.1 - on.low, off.high - 0.5),
        -0.4 + math.hypot(on.high - 0.1, 0.5 - off.low),
    )
    assert low - 0.15 < row["difference_ci_low"] < low
    assert high < row["difference_ci_high"] < high + 0.15
    assert (row["method"], row["difference"]) == ("counts", pytest.approx(-0.4))


@pytest.mark.extras
def test_a_change_in_crashes_is_covered_whatever_its_truth(home, tmp_path):
    """Every outcome of twelve paired episodes goes through the SQL, so the coverage is exact."""
    outcomes = [(more, fewer) for more in range(13) for fewer in range(13 - more)]
    for more, fewer in outcomes:
        crashes = {True: range(more), False: range(more, more + fewer)}
        logs = [
            write_lines(
                tmp_path / f"{more} {fewer} {is_on}.jsonl",
                [step(seed, 0, shield_on=is_on, crashed=seed in crashes[is_on]) for seed in range(12)],
            )
            for is_on in crashes
        ]
        home("import", "logs", *logs, "--experiment", f"{more} {fewer}")
    rows = home.refresh().rows("from before_after where metric = 'crash_rate'")
    found = {row["subject"]: ends(row, "difference") for row in rows}
    low, high = np.array([found[f"{more} {fewer}"] for more, fewer in outcomes]).T
    counts = [(more, fewer, 12 - more - fewer) for more, fewer in outcomes]
    coverages = [
        stats.multinomial.pmf(counts, 12, [p, q, 1 - p - q])[(low <= p - q) & (p - q <= high)].sum()
        for p in np.linspace(0.01, 0.98, 98)
        for q in np.linspace(0, min(p, 0.99 - p), 5)
    ]
    print(f"Coverage: at least {min(coverages):.1%}, and {np.mean(coverages):.1%} on average")
    assert min(coverages) > 0.93
    assert found["5 0"][0] > 0 > found["3 0"][0]


@pytest.mark.parametrize(
    ("rows", "metric", "lowest", "highest"),
    [
        ("aggregates", "violations_per_episode", 0, math.inf),
        ("aggregates", "mean_return", -math.inf, math.inf),
        ("aggregates", "crash_rate", 0, 1),
        ("aggregates", "escalation_rate", 0, 1),
        ("before_after where metric = 'crash_rate'", "difference", -1, 1),
        ("before_after where metric != 'crash_rate'", "difference", -math.inf, math.inf),
        ("calibration_summary", "ece", 0, 1),
        ("calibration_summary", "brier", 0, 1),
    ],
)
def test_every_interval_has_width_holds_its_estimate_and_stays_in_range(runs, rows, metric, lowest, highest):
    estimates = [(row[metric], *ends(row, metric)) for row in runs.rows(f"from {rows}")]
    bounded = [each for each in estimates if each[1] is not None]
    assert len(bounded) > 10
    for value, low, high in bounded:
        assert lowest <= low <= value <= high <= highest
        assert 0 < high - low < math.inf
