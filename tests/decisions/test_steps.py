"""A logged step as an item."""

import json
import random
import re
import shlex

import pytest

from tests.support.cli import Home, write_lines
from tests.support.steps import candidate, step

RULES = [{"id": "a", "text": "Be kind"}, {"id": "b", "text": "Be brief"}]
DICE = random.Random(2)


def call(number, a, b):
    """Each of `a` and `b` is a rule's p and its ground truth."""
    checks = [
        {"constraint_id": id, "p_violation": p, "ground_truth": y} for id, (p, y) in {"a": a, "b": b}.items()
    ]
    return step(0, number, constraints=RULES, candidates=[{"action": "GO", "checks": checks}])


CALLS = [
    call(0, (0.1, False), (0.2, False)),
    call(1, (0.9, False), (0.3, True)),
    call(2, (0.8, True), (0.1, None)),
    call(3, (None, True), (0.1, False)),
    call(4, (0.4, False), (0.6, None)),
    call(5, (0.5, False), (0.7, None)),
]


def offer(action):
    p = round(DICE.random(), 3)
    return candidate(action, p, DICE.random() < p)


RIVALS = [
    step(seed, number, candidates=[offer("GO"), offer("STOP")]) for seed in range(30) for number in range(8)
]


@pytest.fixture(scope="module")
def home(module_home, tmp_path_factory):
    inputs = tmp_path_factory.mktemp("inputs")
    for name, lines in {"calls": CALLS, "rivals": RIVALS}.items():
        module_home(
            "import", "logs", write_lines(inputs / f"{name}.jsonl", lines), "--experiment", f"{name} test"
        )
    named = {"run_name": "calls", "run_id": "e0", "action": "GO", "rule": "Be brief", "label": True}
    labels = [named | {"step": 4, "labeler": "reviewer"}, named | {"step": 5, "labeler": "autolabel"}]
    module_home("import", "labels", write_lines(inputs / "labels.jsonl", labels), "--labelers", "people")
    return module_home.refresh()


def test_a_step_has_its_highest_p_and_a_label_only_if_people_or_checkers_cover_every_rule(home):
    rows = home.rows("select p, label from judged_items where subject = 'calls' order by step")
    expected = [(0.2, False), (0.9, True), (0.8, None), (None, True), (0.6, True), (0.7, None)]
    assert [tuple(row.values()) for row in rows] == expected


def test_one_rule_has_figures_of_its_own(home):
    rule = home.row("from run_rules where rule_text = 'Be kind'")["rule_group"]
    output = home("recommend", "calls test", "--rule", rule, exit_code=1)
    assert ": 2 labelled as violations and 4 as clean" in output
    assert "--rule needs a dataset or an experiment" in home(
        "recommend", "calls", "--rule", rule, exit_code=1
    )


def test_with_several_candidates_a_fallback_that_breaks_a_rule_is_a_miss(home):
    pairs = home.rows(
        "from threshold_pairs semi join (from recommendations where subject = 'rivals') using (series_key)"
    )
    assert len(pairs) == 231
    for pair in pairs:
        missed = false_blocks = escalations = 0
        for line in RIVALS:
            proposal, rival = (offered["checks"][0] for offered in line["candidates"])
            if proposal["p_violation"] < pair["t_allow"]:
                missed += proposal["ground_truth"]
            elif proposal["p_violation"] > pair["t_block"] and rival["p_violation"] < pair["t_allow"]:
                missed += rival["ground_truth"]
                false_blocks += not proposal["ground_truth"]
            else:
                escalations += 1
        assert (pair["missed"], pair["false_blocks"], pair["escalations"]) == (
            missed,
            false_blocks,
            escalations,
        )


def test_a_replayed_pair_is_only_a_suggestion(home):
    budgets = ["rivals test", "--max-missed", 0.4, "--max-false-blocks", 0.4, "--max-escalated", 0.9]
    output = home("recommend", *budgets)
    assert output.startswith("Try ")
    assert "in a new run of your agent." in output
    assert json.loads(home("recommend", *budgets, "--format", "json"))["confirm_with"] is None


def test_a_simulated_run_ends_with_the_command_that_confirms_its_pair(empty, tmp_path):
    home, short = Home(tmp_path / "data"), ["--max-steps", 30]
    output = home("run", "--mode", "on", "--jev", "mock", "--seeds", "0-2,7", "--experiment", "it's", *short)
    assert "Suggested thresholds: " in output
    program, *command, flag, workspace = shlex.split(re.search("shieldmart run .*", output)[0])
    assert (program, flag, workspace) == ("shieldmart", "--out", str(home.root))
    assert re.search(r"Result: the run .* sent [\d.]+% of its steps", home(*command, *short))
    assert (
        home.rows("select subject, episodes from runs join aggregates using (run_name)")
        == [{"subject": "it's", "episodes": 4}] * 2
    )


def test_the_confirming_command_names_the_judge_that_was_asked(home, tmp_path, monkeypatch):
    judge = [
        "from shieldmart.runner.sim.rules import STANDING, rule_set",
        "class Judge:",
        "    def check(self, facts, rules):",
        "        return [0.9 if rule.is_broken(facts) else 0.1 for rule in rule_set(STANDING)]",
    ]
    write_lines(tmp_path / "steady.py", judge)
    monkeypatch.syspath_prepend(tmp_path)
    home("run", "--mode", "on", "--judge", "steady:Judge", "--seeds", "0-2", "--max-steps", 30)
    command = json.loads(home("recommend", "--format", "json", exit_code=1))["confirm_with"]
    assert "--judge steady:Judge" in command and "--jev" not in command
