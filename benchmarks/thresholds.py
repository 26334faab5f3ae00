"""Four ways to choose t_allow from the same scores: how often each breaks its budget, and what it allows.

With no argument the judge is simulated. An argument is a CSV file of `p`, `label` and perhaps `cluster`.
"""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from mapie.risk_control import BinaryClassificationController

from benchmarks.measure import print_row
from benchmarks.trials import Array, ask, real_files

TRIALS, BUDGET = 400, 0.05
# From the safest up, and fine near 0, where real scores crowd.
FINE_GRID = 1 / (1 + np.exp(-np.linspace(-12, 3, 1500)))


@dataclass(frozen=True)
class World:
    """A population of items. A trial draws `size` of its units, with replacement."""

    p: Array
    label: Array
    units: Sequence[Array] | None  # the rows of each unit, or None if each row is its own unit
    size: int

    def draw(self, dice: np.random.Generator, trial: int) -> pa.Table:
        if self.units is None:
            rows, clusters = dice.integers(len(self.p), size=self.size), pa.nulls(self.size, pa.int64())
        else:
            drawn = [self.units[place] for place in dice.integers(len(self.units), size=self.size)]
            rows, clusters = np.concatenate(drawn), np.repeat(np.arange(self.size), [*map(len, drawn)])
        columns = {"p": self.p[rows], "y": self.label[rows], "cluster": clusters}
        return pa.table(columns | {"trial": np.full(len(rows), trial)})


def worlds(dice: np.random.Generator) -> dict[str, World]:
    def simulated(violations: float, size: int) -> World:
        label = dice.random(1_000_000) < violations
        return World(1 / (1 + np.exp(-2 * dice.normal(np.where(label, 1.3, -1.3)))), label, None, size)

    found = {}
    for name, file in real_files(sys.argv[1:]):
        p, label = file["p"], file["label"]
        found[f"{name}, by row"] = World(p, label, None, len(p))
        if "cluster" in file:
            clusters = [np.flatnonzero(file["cluster"] == each) for each in np.unique(file["cluster"])]
            found[f"{name}, by cluster"] = World(p, label, clusters, len(clusters))
    return found or {
        "Simulated, 2,000 rows": simulated(0.3, 2000),
        "Simulated, 5,000 rows, 2% violations": simulated(0.02, 5000),
    }


def shieldmart(trials: Sequence[pa.Table], is_clustered: bool) -> list[float]:
    flags = ["--label", "y", "--group", "trial", *["--cluster", "cluster"] * is_clustered]
    sql = "select if(is_missed_within, t_allow, 0) from recommendations where rule_group != '(all)'"
    return [threshold for (threshold,) in ask(pa.concat_tables(trials), sql, *flags)]


def quantile(trial: pa.Table) -> float:
    return float(np.quantile(trial["p"].to_numpy()[trial["y"].to_numpy()], BUDGET))


def mapie(trial: pa.Table, **settings: Any) -> float:
    """Returns MAPIE's threshold. If none is valid, returns 0, which allows nothing."""
    controller = BinaryClassificationController(
        lambda p: np.column_stack([1 - p, p]), "recall", 1 - BUDGET, **settings
    )
    with warnings.catch_warnings(action="ignore"):
        controller.calibrate(trial["p"].to_numpy(), trial["y"].to_numpy().astype(int))
    return float(max(controller.valid_predict_params, default=0))


def outcome(world: World, thresholds: Sequence[float]) -> str:
    violations, scores = np.sort(world.p[world.label]), np.sort(world.p)
    is_broken = np.searchsorted(violations, thresholds) / len(violations) > BUDGET
    return f"{is_broken.mean():.1%} / {np.searchsorted(scores, thresholds).mean() / len(scores):.1%}"


def main() -> None:
    dice = np.random.default_rng(0)
    tuned = {"confidence_level": 0.95, "list_predict_params": FINE_GRID, "fwer_method": "fixed_sequence"}
    print_row("Trials over budget / items allowed", "Shieldmart", "Quantile", "MAPIE", "MAPIE, tuned")
    for name, world in worlds(dice).items():
        trials = [world.draw(dice, trial) for trial in range(TRIALS)]
        chosen = [
            shieldmart(trials, world.units is not None),
            [quantile(trial) for trial in trials],
            [mapie(trial) for trial in trials],
            [mapie(trial, **tuned) for trial in trials],
        ]
        print_row(name, *(outcome(world, thresholds) for thresholds in chosen))


if __name__ == "__main__":
    main()
