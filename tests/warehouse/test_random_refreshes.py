"""After any mix of imports, appends, labels and retirements, a refresh gives what `dbt build` does."""

import random
import shutil
from collections import Counter

import pytest

from shieldmart.store import records
from shieldmart.store.workspace import Workspace
from tests.support.cli import Home, assert_same_marts, write_lines
from tests.support.steps import RULE, candidate, step

pytestmark = pytest.mark.extras
DATASETS = ("chat", "mail")


class User:
    """Each method is a random change. It does nothing where there is nothing yet to change."""

    def __init__(self, home, folder, seed):
        self.home, self.folder, self.dice = home, folder, random.Random(seed)
        self.files, self.done = 0, Counter()

    def store(self, kind, rows, *flags):
        self.files += 1
        self.home("import", kind, write_lines(self.folder / f"file{self.files}.jsonl", rows), *flags)
        self.done[kind, "--append" in flags] += 1

    def scores(self, *flags):
        first = 100 * self.files if flags else 0
        rows = [
            {"id": first + n, "a": p, "b": self.dice.choice([round(p, 1), None, 7] + [p / 2] * 30)}
            | {"y": self.dice.random() < p if self.dice.random() < 0.6 else None, "topic": n % 2}
            for n in range(60)
            for p in [self.dice.random()]
        ]
        columns = ["--id", "id", "--p", "a", "--p", "b", "--label", "y", "--group", "topic"]
        self.store(
            "predictions", rows, "--name", self.dice.choice(DATASETS), *columns, *flags or ["--replace"]
        )

    def more_scores(self):
        self.scores("--append")

    def log(self, *flags):
        is_on, is_scored = self.dice.random() < 0.5, self.dice.random() < 0.5
        rule = RULE if is_scored else {"id": "c1", "text": "Be kind"}

        def offered(action):
            p = self.dice.random()
            return candidate(action, p, self.dice.random() < p if is_scored else None)

        first = 100 * self.files if flags else 0
        rows = [
            step(first + seed, number, shield_on=is_on, constraints=[rule])
            | {"candidates": [offered("GO"), offered("STOP")]}
            for seed in range(12)
            for number in range(3)
        ]
        self.store("logs", rows, *flags or ["--replace"])

    def more_log(self):
        self.log("--append")

    def labels(self):
        queue = self.home.refresh().rows("from label_queue order by all")
        rows = [
            {"dataset": row["name"], "id": row["item_id"], "rule": row["rule_text"]}
            | {
                "label": self.dice.random() < 0.4,
                "labeler": self.dice.choice(["human", "human", "autolabel"]),
            }
            for row in self.dice.sample(queue, min(len(queue), 30))
        ]
        if rows:
            self.store("labels", rows)

    def retirement(self):
        if standing := sorted({(m.name, m.kind) for m in records.standing(Workspace(self.home.root))}):
            name, kind = self.dice.choice(standing)
            self.home("retire", name, "--kind", kind)
            self.done["retirement"] += 1


@pytest.mark.parametrize("seed", range(3))
def test_a_refresh_equals_a_whole_build(home, tmp_path, seed):
    user = User(home, tmp_path, seed)
    changes = [user.scores, user.more_scores, user.log, user.more_log, user.labels, user.retirement] * 2
    for lap in range(2):
        for change in user.dice.sample(changes, len(changes)):
            change()
            if user.dice.random() < 0.7:
                home.refresh()
        whole = Home(tmp_path / f"whole{lap}")
        shutil.copytree(home.root / "records", whole.root / "records")
        whole.build()
        assert_same_marts(home.refresh(), whole)
    assert len(user.done) == 6
    assert home.rows("from label_imports where unmatched < labels")
