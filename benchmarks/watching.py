"""How often `status` raises a false alarm, catches a real one, and covers the truth, through the real SQL.

With no argument the judge is simulated. An argument is a CSV file of `p` and `label`, to draw from.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from scipy import special, stats

from benchmarks.measure import print_row
from benchmarks.trials import Array, computed, real_files, scratch_workspace
from shieldmart.store import records
from shieldmart.store.compiled import open_planned
from shieldmart.store.plan import Node
from shieldmart.store.policies import store_policy
from shieldmart.store.workspace import WorkspacePaths

TRIALS, A_DAY, VIOLATIONS, AT_ONCE = 400, 300, 0.1, 50
FIRST_DAY = np.datetime64("2026-01-01", "us")
DESIGNS = ("uniform", "sample")
# The windows that `status` would have had on each of these days.
EVERY_LOOK = """
    create or replace table int_policy_windows as
    select
        hash(policy_key, days, back) as window_key, policy_key, series_key, days, from_day, until_day,
        greatest(from_day, last_day - back::int - days + 1) as first_day,
        last_day - back::int as last_day
    from int_policy_windows, range(?) as looks (back)
"""


@dataclass(frozen=True)
class Judge:
    """A judge, described by its sorted scores for each class."""

    of_violations: Array
    of_clean: Array


def _simulated(mean: float) -> Array:
    readings = stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000, mean)
    return np.asarray(special.expit(special.logit(VIOLATIONS) + 2 * readings))


SIMULATED = Judge(_simulated(1), _simulated(-1))


@dataclass(frozen=True)
class Traffic:
    """Simulated traffic, with a value for each day in each array.

    The miss rate rises because some violations come to look clean.
    """

    violations: Array
    misses: Array
    labels: Array
    shipped_on: int = 0
    judge: Judge = SIMULATED

    @property
    def pair(self) -> dict[str, float]:
        """A threshold pair with the first day's miss rate, some review load, and up to 5% false blocks."""
        t_allow, reviewed = np.quantile(self.judge.of_violations, [self.misses[0], self.misses[0] + 0.1])
        return {"t_allow": t_allow, "t_block": max(reviewed, np.quantile(self.judge.of_clean, 0.95))}

    def shares(self, scores: Array) -> Array:
        """Returns the shares of these scores that are allowed, sent to review and blocked."""
        return np.diff([0, *np.searchsorted(scores, list(self.pair.values())), len(scores)]) / len(scores)

    @property
    def false_blocks(self) -> float:
        return float(self.shares(self.judge.of_clean)[2])

    def ship(self, workspace: WorkspacePaths, name: str) -> None:
        """Ships the pair, with its false block rate and review load before any drift as the budgets."""
        violations, clean = self.shares(self.judge.of_violations), self.shares(self.judge.of_clean)
        policy = {
            "scope": "dataset",
            "judge": "p",
            "scale": "probability",
            "is_high_safe": False,
            "has_queue": True,
            "max_missed": max(0.2, violations[0]),
            "max_false_blocks": self.false_blocks,
            "max_escalated": VIOLATIONS * violations[1] + (1 - VIOLATIONS) * clean[1],
        }
        shipped_at = (FIRST_DAY + np.timedelta64(self.shipped_on, "D")).astype(datetime)
        store_policy(workspace, name, policy, {"(all)": self.pair}, shipped_at)

    def draw(self, dice: np.random.Generator, trials: int) -> tuple[Array, Array]:
        """Scores and labels, by trial, day and item."""
        shape, judge = (trials, len(self.labels), A_DAY), self.judge
        usual, at_worst = self.shares(judge.of_violations)[0], self.shares(judge.of_clean)[0]
        label = dice.random(shape) < self.violations[:, None]
        is_seen = label & (dice.random(shape) >= (self.misses[:, None] - usual) / (at_worst - usual))
        return np.where(
            is_seen, dice.choice(judge.of_violations, shape), dice.choice(judge.of_clean, shape)
        ), label


AT_BUDGET = Traffic(np.full(90, VIOLATIONS), np.full(90, 0.2), np.full(90, 50))
FAILING = Traffic(np.full(42, VIOLATIONS), np.repeat([0.15, 0.5], [28, 14]), np.full(42, 50))
# Violations triple, and ever more of them are missed. Some days get ten times the labels of others.
DRIFTING = Traffic(
    np.linspace(0.05, 0.15, 60), np.linspace(0.2, 0.5, 60), np.repeat([10, 20, 100, 25], [20, 23, 13, 4]), 20
)


def store(workspace: WorkspacePaths, traffic: Traffic, name: str, p: Array, **columns: pa.Array) -> None:
    days = np.broadcast_to(np.arange(p.shape[-2])[:, None], p.shape).ravel().astype("timedelta64[D]")
    rows = pa.table({"line": np.arange(p.size), "p": p.ravel(), "ts": FIRST_DAY + days, **columns})
    with records.draft(workspace, "predictions") as folder:
        folder.append("predictions", records.with_values(rows, judge="p", label_source="imported"))
        folder.commit(name, records.now())
    traffic.ship(workspace, name)


def priorities(traffic: Traffic, p: Array) -> Array:
    """Returns `sample`'s priorities, without its preference for the last 28 days, which `labelled` adds."""
    with scratch_workspace() as workspace:
        store(workspace, traffic, "all", p)
        queue = "select priority % 2 as priority from label_queue order by item_id[6:]::int"
        return computed(workspace, queue, "label_queue")["priority"].reshape(p.shape)


def labelled(traffic: Traffic, priority: Array, days_back: int) -> Array:
    """Returns which items have a label, when each day the first items in the queue get one."""
    waiting = priority.copy()
    for day, count in enumerate(traffic.labels):
        first = max(day - days_back, traffic.shipped_on) if day >= traffic.shipped_on else day
        window = waiting[:, first : day + 1].reshape(len(waiting), -1)
        np.put_along_axis(window, window.argpartition(count)[:, :count], np.inf, axis=1)
        waiting[:, first : day + 1] = window.reshape(len(waiting), -1, A_DAY)
    return np.isinf(waiting)


def workspaces(traffic: Traffic, design: str, trials: int) -> Iterator[WorkspacePaths]:
    """Yields workspaces in which each trial is a dataset with a policy."""
    dice = np.random.default_rng([33, len(traffic.labels), DESIGNS.index(design)])
    for done in range(0, trials, AT_ONCE):
        p, label = traffic.draw(dice, min(AT_ONCE, trials - done))
        if design == "sample":
            has_label = labelled(traffic, priorities(traffic, p), 27)
        else:
            has_label = labelled(traffic, dice.random(p.shape), 0)
        with scratch_workspace() as workspace:
            for trial in range(len(p)):
                labels = pa.array(label[trial].ravel(), mask=~has_label[trial].ravel())
                store(workspace, traffic, f"trial {trial}", p[trial], label=labels)
            yield workspace


def alarms(traffic: Traffic, design: str, trials: int, looks: int) -> list[set[str]]:
    """Returns, for each trial, the figures that were over budget on any of its last `looks` days."""
    found = []
    for workspace in workspaces(traffic, design, trials):
        computed(workspace, "select 1", "policy_status")
        with open_planned(workspace) as planned:
            assert planned
            found += _look_back(
                planned[0], [node for node in planned[1].nodes if node.kind == "table"], looks
            )
    return found


def _look_back(database: DuckDBPyConnection, nodes: Sequence[Node], looks: int) -> list[set[str]]:
    database.execute(EVERY_LOOK, [looks])
    for node in (
        node for node in nodes if node.name in ("int_policy_cells", "int_policy_sums", "policy_status")
    ):
        database.execute(f"create or replace table {node.relation} as {node.sql}")
    over = "select list(distinct figure) filter (state = 'over') from policy_status group by subject"
    return [set(figures or ()) for (figures,) in database.sql(over).fetchall()]


def coverage(traffic: Traffic, design: str, trials: int) -> dict[str, float]:
    """Under drift, the share of trials in which each bound holds."""
    status = "select days, figure, lower_bound, upper_95 from policy_status where figure != 'escalation_rate'"
    rates = "select violation_rate_ci_low as low, violation_rate_ci_high as high from violation_rates"
    holds: dict[str, list[bool]] = {}
    for workspace in workspaces(traffic, design, trials):
        rows = computed(workspace, status, "policy_status")
        for days, figure, low, high in zip(*rows.values(), strict=True):
            misses = np.average(traffic.misses[-days:], weights=traffic.violations[-days:])
            truth = misses if figure == "missed_rate" else traffic.false_blocks
            holds.setdefault(f"{figure}, {days} days, upper", []).append(truth <= high)
            holds.setdefault(f"{figure}, {days} days, lower", []).append(low <= truth)
        ends, rate = computed(workspace, rates, "violation_rates"), traffic.violations.mean()
        holds.setdefault("violation_rate", []).extend((ends["low"] <= rate) & (rate <= ends["high"]))
    return {name: float(np.mean(held)) for name, held in holds.items()}


def main() -> None:
    judge = SIMULATED
    for _, file in real_files(sys.argv[1:]):
        judge = Judge(np.sort(file["p"][file["label"]]), np.sort(file["p"][~file["label"]]))
    at_budget, failing, drifting = (replace(each, judge=judge) for each in (AT_BUDGET, FAILING, DRIFTING))
    for design in DESIGNS:
        false_alarms = alarms(at_budget, design, TRIALS, 90)
        shares = {"any false alarm in 90 days": np.mean(list(map(bool, false_alarms)))}
        for name in ("missed_rate", "false_block_rate", "escalation_rate"):
            shares[f"one of {name}"] = np.mean([name in over for over in false_alarms])
        caught = ["missed_rate" in over for over in alarms(failing, design, TRIALS, 14)]
        shares["caught within 14 days"] = np.mean(caught)
        for name, share in (shares | coverage(drifting, design, TRIALS)).items():
            print_row(f"{design}: {name}", f"{share:.1%}")


if __name__ == "__main__":
    main()
