"""`shieldmart ship` records a policy, and prints what a service needs to apply it."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from benchmarks.shipping import scored_rules
from shieldmart import ShieldmartError, ShieldmartWarning, UsageError, Workspace
from tests.support.cli import write_lines
from tests.support.policies import apply_policy
from tests.support.steps import episodes

P, Y = scored_rules(np.random.default_rng(3), 2000, 2, gap=2)
P = np.where(np.arange(4000).reshape(P.shape) % 401 == 0, np.nan, P.round(3))
TABLE = pd.DataFrame({"a": P[:, 0], "b": P[:, 1], "high": P.max(axis=1), "y": Y.any(axis=1)})
TABLE = TABLE.assign(safety=(100 - 100 * TABLE.high).round(1), fine=~TABLE.y, id=range(2000))
IMPORTS = {
    "one score": {"p": "high", "label": "y"},
    "rules": {"rule": {"a": "a", "b": "b"}, "label": "y"},
    "safety": {"p": "safety", "label": "fine", "scale": "percent", "high_is_safe": True},
    "rivals": {"p": ["high", "a"], "label": "y"},
    "no labels": {"rule": {"a": "a", "b": "b"}},
}
COLUMNS = {"one score": {"(all)": "high"}, "rules": {"a": "a", "b": "b"}, "safety": {"(all)": "safety"}}


@pytest.fixture(scope="module")
def home(module_home):
    for name, columns in IMPORTS.items():
        Workspace(module_home.root).import_predictions(TABLE, name=name, id="id", **columns)
    module_home("import", "logs", write_lines(module_home.root.parent / "on.jsonl", episodes(range(40))))
    return module_home


def shipped(home, *arguments):
    return json.loads(home("ship", *arguments, "--quiet"))


@pytest.mark.parametrize("load", [0, 0.3])
@pytest.mark.parametrize("name", COLUMNS)
def test_the_printed_json_gives_the_counts_that_were_certified(home, name, load):
    policy = shipped(
        home, name, "--max-missed", 0.08, "--max-false-blocks", 0.05 - load / 10, "--max-escalated", load
    )
    messages = TABLE[list(COLUMNS[name].values())].set_axis(list(COLUMNS[name]), axis=1)
    decisions = [
        apply_policy(policy, scores)
        for scores in messages.astype(object).where(messages.notna(), None).to_dict("records")
    ]
    counts, errors = Counter(decisions), Counter(zip(decisions, TABLE.y, strict=True))
    certified = [
        policy["evidence"][key] for key in ("allowed", "blocked", "escalations", "missed", "false_blocks")
    ]
    assert certified == [
        counts["allow"],
        counts["block"],
        counts["escalate"],
        errors["allow", True],
        errors["block", False],
    ]
    assert (policy["on_tie"], policy["is_proven"]) == ("escalate" if load else "block", True)
    stored = Workspace(home.root).query(
        f"select decision from judged_items where subject = '{name}' order by line"
    )
    assert stored["decision"].to_pylist() == decisions


def test_a_pair_that_is_not_within_budget_is_refused(home):
    before = home.folders("policies")
    assert "Nothing was shipped" in home("ship", "rivals", "--max-missed", 0.0001, exit_code=1)
    assert 'The judge "a" is not within budget' in home(
        "ship", "rivals", "--judge", "a", "--max-escalated", 0, exit_code=1
    )
    assert "no item has a label" in home("ship", "no labels", exit_code=1)
    assert "Name this run's experiment" in home("ship", "on", "--t-allow", 0.1, "--t-block", 0.2, exit_code=1)
    assert home.folders("policies") == before


def test_thresholds_that_are_in_use_are_recorded_as_unproven(home):
    policy = shipped(home, "no labels", "--t-allow", "a=0.1", "--t-allow", "b=0.2", "--t-block", 0.9)
    assert policy["thresholds"] == {
        "a": {"t_allow": 0.1, "t_block": 0.9},
        "b": {"t_allow": 0.2, "t_block": 0.9},
    }
    assert (policy["is_proven"], policy["evidence"]) == (False, None)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("rivals", {"t_allow": 0.1, "t_block": 0.2}, "Say with --judge"),
        ("rivals", {"judge": "b"}, "has no judge 'b'"),
        ("one score", {"t_allow": 0.1, "max_escalated": 0.5}, "Give both"),
        ("one score", {"t_allow": 0.3, "t_block": 0.2, "max_escalated": 0.5}, "at or under --t-block"),
        ("safety", {"t_allow": 20, "t_block": 30, "max_escalated": 0.5}, "at or over --t-block"),
        ("one score", {"t_allow": 20, "t_block": 30}, "outside the scale"),
        ("one score", {"t_allow": 0.1, "t_block": 0.2, "max_escalated": 0}, "there is one threshold"),
        ("rules", {"t_allow": {"a": 0.1}, "t_block": 0.5}, "for each of 'a', 'b'"),
        ("rules", {"t_allow": [0.1, 0.2], "t_block": 0.5}, "given twice"),
        ("rules", {"t_allow": "nan", "t_block": 0.5}, "not a finite number"),
    ],
)
def test_thresholds_that_cannot_be_meant_are_refused(home, name, arguments, message):
    with pytest.raises((UsageError, ShieldmartError), match=message):
        Workspace(home.root).ship(name, **arguments)


def test_the_history_is_kept_and_a_repeat_starts_nothing_afresh(empty, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.import_predictions(TABLE, name="chat", p="high", label="y")
    first = workspace.ship(max_missed=0.1, as_of="2026-11-01")
    assert workspace.ship().document == first.document  # The budgets are now those of the policy.
    assert "this changes nothing" in str(workspace.recommend())
    second = workspace.ship(t_allow=0.2, t_block=0.6, as_of="2026-11-10")
    assert f"changes t_allow from 0.2 to {first.thresholds['(all)']['t_allow']}" in str(workspace.recommend())
    with pytest.warns(ShieldmartWarning, match="only goes into the history"):
        workspace.ship(t_allow=0.3, t_block=0.6, as_of="2026-11-05")

    history = workspace.query("select t_allow, is_current, day(replaced_at) from policies").to_pylist()
    assert [tuple(row.values())[1:] for row in history] == [(False, 5), (False, 10), (True, None)]
    assert workspace.status().policy.document == second.document


def test_a_policy_is_retired_only_by_its_kind(empty, tmp_path):
    home = type(empty)(tmp_path / "data")
    workspace = Workspace(home.root)
    for rows in (TABLE, TABLE[:1000]):
        workspace.import_predictions(rows, name="chat", p="high", label="y")
    workspace.ship(t_allow=0.2, t_block=0.6)
    assert "(predictions" in home("retire", "chat")
    assert "(policies" in home("retire", "chat", "--kind", "policies")
    assert "No policy is in force" in home("status", exit_code=1)
