"""Compares three intervals for a violation rate from 300 labels, by their coverage and width.

With no argument the judge is simulated. An argument is a CSV file with `p` and `label`.
"""

import sys
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from ppi_py import ppi_mean_ci
from scipy import stats

from benchmarks.measure import print_row
from benchmarks.trials import Array, ask, real_files

TRIALS, LABELS = 300, 300
Interval = tuple[float, float]


def worlds(dice: np.random.Generator) -> Iterator[tuple[str, Array, Array]]:
    yield from ((name, file["p"], file["label"]) for name, file in real_files(sys.argv[1:]))
    if sys.argv[1:]:
        return
    for share in (0.02, 0.1):
        label = dice.random(5000) < share
        odds = share / (1 - share) * np.exp(2.6 * dice.normal(np.where(label, 1.3, -1.3)))
        yield f"Simulated, {share:.0%} violations", odds / (1 + odds), label


def shieldmart(p: Array, label: Array) -> list[Interval]:
    """Returns each trial's interval. A trial is a group with all the items, labelled in `sample`'s order."""
    rows = pa.table({"p": np.tile(p, TRIALS), "trial": np.repeat(np.arange(TRIALS), len(p))})
    queue = np.array(ask(rows, "select priority from label_queue order by item_id[6:]::int"))
    is_left = queue.reshape(TRIALS, -1).argsort().argsort() >= LABELS
    return ask(
        rows.append_column("y", pa.array(np.tile(label, TRIALS), mask=is_left.ravel())),
        "select violation_rate_ci_low, violation_rate_ci_high "
        "from violation_rates where rule_group != '(all)'",
        *("--label", "y", "--group", "trial"),
    )


def wilson(p: Array, label: Array, drawn: Array) -> Interval:
    low, high = stats.binomtest(int(label[drawn].sum()), len(drawn)).proportion_ci(method="wilson")
    return low, high


def ppi(p: Array, label: Array, drawn: Array) -> Interval:
    (low,), (high,) = ppi_mean_ci(label[drawn].astype(float), p[drawn], np.delete(p, drawn), alpha=0.05)
    return low, high


def outcome(intervals: Iterable[Interval], truth: float, usual: float) -> str:
    low, high = np.array(list(intervals)).T
    return f"{np.mean((low <= truth) & (truth <= high)):.1%} / {np.mean(high - low) / usual:.2f}"


def main() -> None:
    dice = np.random.default_rng(0)
    print_row("Coverage / width over Wilson's", "Shieldmart", "Wilson", "ppi-python")
    for name, p, label in worlds(dice):
        uniform = [dice.choice(len(p), LABELS, replace=False) for _ in range(TRIALS)]
        others = [[method(p, label, drawn) for drawn in uniform] for method in (wilson, ppi)]
        usual = float(np.mean(np.diff(others[0])))
        print_row(name, *(outcome(each, label.mean(), usual) for each in (shieldmart(p, label), *others)))


if __name__ == "__main__":
    main()
