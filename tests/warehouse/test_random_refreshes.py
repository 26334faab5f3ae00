"""After any mix of changes, the work that builds have kept gives what a build from nothing does."""

import json
import random
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from shieldmart.store import records
from shieldmart.store.build import open_part
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import Home, assert_same_marts, write_lines
from tests.support.project import Checkout
from tests.support.steps import RULE, candidate, step

pytestmark = pytest.mark.extras
PARTS = ("recommendations", "calibration_summary", "aggregates", "int_strata")
DATASETS = {"chat": ("--p", "a", "--p", "b"), "mail": ("--rule", "a=a", "--rule", "b=b")}
# A refresh that dies once it has changed so many kept tables.
DYING = """
import os, pathlib, sys
from shieldmart.store import build, kept, workspace

left, update = int(sys.argv[2]), kept.Keeper.update

def dying(*arguments):
    global left
    has_changed = update(*arguments)
    left -= has_changed
    return has_changed if left else os._exit(9)

kept.Keeper.update = dying
build.refresh_marts(workspace.WorkspacePaths(pathlib.Path(sys.argv[1])))
"""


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
        name, first = self.dice.choice(sorted(DATASETS)), 100 * self.files if flags else 0
        rows = [
            {"id": first + n, "a": p, "b": self.dice.choice([round(p, 1), None, 7] + [p / 2] * 30)}
            | {"y": self.dice.random() < p if self.dice.random() < 0.6 else None, "topic": n % 2}
            | {"at": f"2026-11-{self.dice.randint(1, 30):02}"}
            for n in range(60)
            for p in [self.dice.random()]
        ]
        columns = ["--name", name, "--id", "id", "--label", "y", "--group", "topic", "--time", "at"]
        self.store("predictions", rows, *columns, *DATASETS[name], *flags or ["--replace"])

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
            {"dataset": row["subject"], "id": row["item_id"], "rule": row["rule_text"]}
            | {
                "label": self.dice.random() < 0.4,
                "labeler": self.dice.choice(["human", "human", "autolabel"]),
            }
            for row in self.dice.sample(queue, min(len(queue), 30))
        ]
        if rows:
            self.store("labels", rows)

    def policy(self):
        sql = "select subject, judge from recommendations where is_current and scope != 'run' order by all"
        if judges := self.home.refresh().rows(sql):
            row, day = self.dice.choice(judges), f"2026-11-{self.dice.randint(1, 30):02}"
            pair = ["--t-allow", self.dice.choice([0.2, 0.4]), "--t-block", 0.7]
            self.home("ship", row["subject"], "--judge", row["judge"], *pair, "--as-of", day)

    def retirement(self):
        if standing := sorted({(m.name, m.kind) for m in records.standing(WorkspacePaths(self.home.root))}):
            name, kind = self.dice.choice(standing)
            self.home("retire", name, "--kind", kind)
            self.done["retirement"] += 1

    def kill(self):
        self.home.refresh()
        self.more_scores()
        tables = str(self.dice.randint(1, 10))
        assert subprocess.call([sys.executable, "-c", DYING, self.home.root, tables]) == 9

    def dbt_build(self):
        self.more_log()
        self.more_scores()
        self.home.build()

    def setting(self):
        choices = {
            "calibration_bins": [3, 7],
            "default_t_allow": [0.1, 0.6],
            "min_units": [2, 20],
            "max_missed": [0.3, 0.6],
            "labelers": [{}, {"human": "model"}],
        }
        chosen = {name: self.dice.choice(choices[name]) for name in self.dice.sample(sorted(choices), 2)}
        (self.home.root / "settings.yml").write_text(json.dumps(chosen))

    def part(self):
        """As `recommend` does, it brings only some marts up to date."""
        self.more_scores()
        with open_part(WorkspacePaths(self.home.root), [self.dice.choice(PARTS)]) as database:
            assert database

    def model(self):
        """Another version of the project builds the workspace, and none of its work may last."""
        self.more_scores()
        checkout = Checkout(self.folder / "checkout")
        checkout.edit("models/marts/calibration/calibration_summary.sql", "  gaps.mce,", "  1e0 as mce,")
        checkout(self.home, "build", "--quiet", "--exclude-resource-type", "unit_test")
        assert self.home.rows("select distinct mce from calibration_summary") == [{"mce": 1}]
        self.home.refresh()


def test_kept_work_equals_a_build_from_nothing(home, tmp_path):
    user = User(home, tmp_path, seed=0)
    changes = [user.scores, user.more_scores, user.log, user.more_log, user.labels, user.retirement] * 2
    changes += [user.setting, user.part, user.policy] * 2
    for lap, rarer in enumerate([[user.kill, user.dbt_build], [user.kill, user.model]]):
        for change in user.dice.sample(changes + rarer, len(changes + rarer)):
            change()
            if user.dice.random() < 0.7:
                home.refresh()
        whole = Home(tmp_path / f"whole{lap}")
        shutil.copytree(home.root / "records", whole.root / "records")
        for settings in home.root.glob("settings.yml"):
            shutil.copy(settings, whole.root)
        whole.build()
        assert_same_marts(home.refresh(), whole)
    assert len(user.done) == 6
    assert home.rows("from policy_status where items > 0")
    assert home.rows("from label_imports where unmatched < labels")
