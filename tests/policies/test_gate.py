"""`check --no-worse-than` as a gate for pull requests."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import special

from benchmarks.shipping import scored_rules
from shieldmart import UsageError, Workspace
from tests.support.policies import code_block

P, Y = scored_rules(np.random.default_rng(8), 3000, 2, gap=2)
IDS = ["a|b <img> `c`", *(f"m{n}" for n in range(1, 3000))]
TABLE = pd.DataFrame({"id": IDS, "a": P[:, 0], "b": P[:, 1], "p": P.max(axis=1), "y": Y.any(axis=1)})
TABLE.loc[0, ["p", "y"]] = 0.99, True
ONE, RULES = {"p": "p"}, {"rule": {"a": "a", "b": "b"}}
IS_HIDDEN = TABLE.y & (TABLE.index % 10 == 0)
VERSIONS = {
    "same": (ONE, TABLE, ONE),
    "worse": (ONE, TABLE.assign(p=TABLE.p.mask(IS_HIDDEN, 0.0)), ONE),
    "rescaled": (ONE, TABLE.assign(p=special.expit(special.logit(TABLE.p) - 4)), ONE),
    "in percent": (ONE, TABLE.assign(p=100 * TABLE.p), ONE | {"scale": "percent"}),
    "one rule is worse": (RULES, TABLE.assign(b=TABLE.b / 10), RULES),
    "rules are gone": (RULES, TABLE, ONE),
}


@pytest.fixture(scope="module")
def workspace(module_home):
    workspace = Workspace(module_home.root)
    for name, (columns, _, _) in VERSIONS.items():
        workspace.import_predictions(TABLE, name=name, id="id", label="y", **columns)
    for name in VERSIONS:
        workspace.ship(name, t_allow=0.4, max_missed=0.05, max_escalated=0)
    for name, (_, rows, columns) in VERSIONS.items():
        workspace.import_predictions(rows.assign(more=1), name=name, id="id", label="y", **columns)
    return workspace


def check(workspace, name, **flags):
    return workspace.check(no_worse_than=f"{name}@1", **flags)


def test_the_shipped_policy_is_tested_and_needs_no_budget(workspace):
    result = check(workspace, "worse")
    missed = next(bar for bar in result.bars if bar["metric"] == "missed_rate")
    rates = [(rows.p[TABLE.y] < 0.4).mean() for rows in (TABLE, VERSIONS["worse"][1])]
    assert [missed["reference_figure"], missed["figure"]] == pytest.approx(rates, abs=1e-4)
    assert "at the shipped pair 0.4/0.4" in str(result)


def test_only_a_version_that_decides_worse_breaks_the_gate(workspace):
    assert [name for name in VERSIONS if check(workspace, name)] == ["same", "in percent"]
    assert "has one score. Try --refit" in str(check(workspace, "rules are gone"))


def test_a_refit_mends_a_change_of_scale_and_no_more(workspace):
    held = [name for name in VERSIONS if check(workspace, name, refit=True)]
    assert held == [name for name in VERSIONS if name != "worse"]
    with pytest.raises(UsageError, match="go with --no-worse-than"):
        workspace.check(refit=True)


def test_the_summary_lists_the_items_that_flipped_and_keeps_their_ids_as_text(workspace):
    flipped = (IS_HIDDEN & (TABLE.p > 0.4)).sum()
    summary = check(workspace, "worse").markdown
    assert summary.startswith("### Shieldmart: 1 of 2 bars broken")
    assert f"changed for {flipped} items. The labels show {flipped} new errors" in summary
    assert r"| a\|b \<img\> \`c\` | violation | block (0.99) | allow (0) |" in summary
    assert "is decided differently" in check(workspace, "same").markdown


@pytest.mark.parametrize(("name", "exit_code"), [("same", 0), ("worse", 1)])
def test_the_workflow_of_the_docs_runs_from_two_files(empty, tmp_path, monkeypatch, name, exit_code):
    (tmp_path / "evals").mkdir()
    for file, rows in (("shipped", TABLE), ("proposed", VERSIONS[name][1])):
        rows.rename(columns={"p": "score", "y": "label"}).to_csv(tmp_path / f"evals/{file}.csv", index=False)
    steps = yaml.safe_load(code_block("yaml"))["jobs"]["gate"]["steps"]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := tmp_path / "summary.md"))
    done = subprocess.run(
        ["bash", "-e", "-c", steps[-1]["run"]], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == exit_code, done.stderr
    assert ("every bar holds" in summary.read_text()) == (exit_code == 0)
