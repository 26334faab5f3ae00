"""How often a policy that `ship` accepts is truly over its budget, through the real SQL.

With no argument the judge is simulated. An argument is a CSV file of `label` and a score for each rule, to
draw the messages from.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from scipy import special, stats

from benchmarks.measure import print_row
from benchmarks.trials import Array, computed, real_files, scratch_workspace
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths

TRIALS, UNANSWERED = 400, 0.01
SHIPPED = """
    select list(own.t_allow order by rule) as t_allow, list(own.t_block order by rule) as t_block
    from rule_thresholds as own join recommendations using (series_key)
    where is_within_budget group by series_key
"""


def scored_rules(dice: np.random.Generator, rows: int, rules: int, gap: float) -> tuple[Array, Array]:
    """Returns scores and labels, with a column for each rule. Three messages in ten break one rule.

    Half the logit of a score is normal around +gap or -gap, minus a tenth of the rule's number.
    """
    broken = np.where(dice.random(rows) < 0.3, dice.integers(rules, size=rows), -1)
    labels = broken[:, None] == np.arange(rules)
    return special.expit(2 * dice.normal(np.where(labels, gap, -gap) - np.arange(rules) / 10)), labels


@dataclass(frozen=True)
class World:
    """A simulated population of messages, with its budgets.

    With no review queue, some messages are unanswered. If only some are labelled, those with uncertain scores
    are more likely to be.
    """

    rules: int
    budgets: tuple[float, float, float]  # for the miss rate, the false block rate and the review load
    messages: int = 1000
    labelled: float = 1
    gap: float = 1.5

    @property
    def answered(self) -> float:
        return 1 if self.budgets[2] else 1 - UNANSWERED

    def draw(self, dice: np.random.Generator) -> tuple[Array, Array]:
        p, broken = scored_rules(dice, self.messages, self.rules, self.gap)
        return p, np.asarray(broken.any(axis=1))

    def store(self, workspace: WorkspacePaths, name: str, dice: np.random.Generator) -> None:
        p, label = self.draw(dice)
        highest, lines = p.max(axis=1), np.arange(self.messages)
        doubt = np.sqrt(highest * (1 - highest)) - 0.2 if self.labelled < 1 else 0
        is_left = dice.random(self.messages) > self.labelled * (1 + doubt)
        scores = pa.array(highest, mask=dice.random(self.messages) > self.answered)
        rows = pa.table({"line": lines, "p": scores, "label": pa.array(label, mask=is_left)})
        with records.draft(workspace, "predictions") as folder:
            folder.append("predictions", records.with_values(rows, judge="j"))
            for rule in range(self.rules if self.rules > 1 else 0):
                of_rule = pa.table({"line": lines, "p": p[:, rule]})
                folder.append("rule_scores", records.with_values(of_rule, judge="j", rule=str(rule)))
            folder.commit(name, records.now())

    def true_errors(self, t_allow: Array, t_block: Array) -> tuple[float, float]:
        def under(thresholds: Array, mean: float) -> Array:
            readings = special.logit(np.clip(thresholds, 0, 1)) / 2
            return np.asarray(stats.norm.cdf(readings - mean + np.arange(self.rules) / 10))

        kept = under(t_allow, -self.gap)
        missed = np.mean(under(t_allow, self.gap) / kept) * kept.prod()
        return self.answered * missed, 1 - self.answered * under(t_block, -self.gap).prod()


@dataclass(frozen=True, kw_only=True)
class RealWorld(World):
    """A population that is a real file. A trial draws from it with replacement."""

    p: Array
    label: Array

    def draw(self, dice: np.random.Generator) -> tuple[Array, Array]:
        rows = dice.integers(len(self.p), size=self.messages)
        return self.p[rows], self.label[rows]

    def true_errors(self, t_allow: Array, t_block: Array) -> tuple[float, float]:
        missed = (self.p[self.label] < t_allow).all(axis=1).mean()
        not_blocked = (self.p[~self.label] <= t_block).all(axis=1).mean()
        return self.answered * missed, 1 - self.answered * not_blocked


def real_worlds(file: dict[str, Array]) -> dict[str, World]:
    label, p = file["label"], np.column_stack([file[name] for name in file if name != "label"])
    world = RealWorld(p.shape[1], (1, 0.05, 0), 3000, p=p, label=label)
    return {
        "No queue": world,
        "A queue, and two labels in five": replace(world, budgets=(0.05, 0.05, 1), labelled=0.4),
    }


WORLDS = {
    "No queue, as few misses as can be had": World(1, (1, 0.05, 0)),
    "No queue, as few false blocks as can be had": World(1, (0.05, 1, 0)),
    "No queue, and two labels in five": World(1, (1, 0.05, 0), 3000, 0.4),
    "3 rules": World(3, (0.05, 0.05, 1)),
    "10 rules": World(10, (0.05, 0.05, 1)),
    "3 rules, and two labels in five": World(3, (0.05, 0.05, 1), 3000, 0.4),
}


def over_budget(world: World, seed: int, trials: int) -> tuple[int, Array]:
    """How many trials had a policy to ship, and how many of those were over each error budget."""
    dice = np.random.default_rng([33, seed])
    with scratch_workspace() as workspace:
        for trial in range(trials):
            world.store(workspace, f"trial {trial}", dice)
        settings = "max_missed: {}\nmax_false_blocks: {}\nmax_escalated: {}"
        workspace.settings.write_text(settings.format(*world.budgets))
        pairs = zip(*computed(workspace, SHIPPED, "rule_thresholds").values(), strict=True)
        errors = np.array([world.true_errors(*pair) for pair in pairs])
    return len(errors), (errors > world.budgets[:2]).sum(axis=0)


def main() -> None:
    print_row("", "Shipped", "Misses", "False blocks")
    for worlds in [real_worlds(file) for _, file in real_files(sys.argv[1:])] or [WORLDS]:
        for seed, (title, world) in enumerate(worlds.items()):
            shipped, broken = over_budget(world, seed, TRIALS)
            print_row(title, shipped, *(f"{each / TRIALS:.1%}" for each in broken))


if __name__ == "__main__":
    main()
