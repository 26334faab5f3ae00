"""The replay against the Python shield."""

import random
from collections import Counter

import pytest

from shieldmart.runner.sim.shield import Candidate, Shield
from tests.support.cli import write_lines
from tests.support.steps import candidate, step

ACTIONS = ["LANE_LEFT", "IDLE", "LANE_RIGHT", "FASTER", "SLOWER"]
DICE = random.Random(4)


def random_step(number):
    def check(rule):
        p = DICE.choice(
            [None, DICE.random(), DICE.random() ** 3, *(DICE.randrange(21) / 20 for _ in range(3))]
        )
        return {"constraint_id": rule, "p_violation": p, "ground_truth": DICE.random() < 0.3}

    candidates = [
        {"action": a, "checks": [*map(check, "ab"[: DICE.randrange(3)])]} for a in DICE.sample(ACTIONS, 5)
    ]
    floor = {"applied": DICE.random() < 0.8, "removed": DICE.sample(ACTIONS, DICE.choice([0, 0, 1, 3, 4, 5]))}
    return step(0, number, constraints=[], candidates=candidates, floor=floor, executed="SLOWER")


STEPS = [random_step(number) for number in range(300)]


@pytest.fixture(scope="module")
def replayed(module_home, tmp_path_factory):
    inputs = tmp_path_factory.mktemp("inputs")
    lone = [
        step(0, number, candidates=[candidate("GO", p, True)])
        for number, p in enumerate([0.1, 0.3, 0.7, 0.8, None])
    ]
    for name, lines in {"random": STEPS, "lone": lone}.items():
        module_home("import", "logs", write_lines(inputs / f"{name}.jsonl", lines), "--experiment", name)
    module_home.refresh()
    return module_home


def test_the_replay_equals_the_python_shield_at_every_pair(replayed):
    rows = replayed.rows("from threshold_replay where run_name = 'random'")
    assert [(row["t_allow"], row["t_block"]) for row in rows] == [
        (a / 20, b / 20) for a in range(21) for b in range(a, 21)
    ]
    for row in rows:
        shield, counts = Shield(row["t_allow"], row["t_block"], floor_s=2), Counter()
        for line in STEPS:
            removed = line["floor"]["removed"] if line["floor"]["applied"] else []
            checks = {c["action"]: c["checks"] for c in line["candidates"]}
            ruling = shield.rule_on(
                [
                    Candidate(a, tuple(k["p_violation"] for k in checks[a]), 1 if a in removed else None)
                    for a in checks
                ]
            )
            counts[ruling.decision] += 1
            counts["unsafe"] += any(check["ground_truth"] for check in checks.get(ruling.executed, []))
        actual = [
            row[column] for column in ("allows", "fallbacks", "escalations", "unsafe_actions", "blocks")
        ]
        assert actual == [counts["allow"], counts["fallback"], counts["escalate"], counts["unsafe"], 0], row


def test_the_frontier_holds_the_pairs_that_nothing_beats(replayed):
    rows = replayed.rows("from threshold_replay where run_name = 'random'")
    points = [(row["escalations"], row["unsafe_actions"]) for row in rows]
    is_beaten = [
        any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in points) for own in points
    ]
    assert [not row["is_on_frontier"] for row in rows] == is_beaten


def test_a_lone_candidate_over_t_block_is_a_block(replayed):
    row = replayed.row("from threshold_replay where run_name = 'lone' and t_allow = 0.3 and t_block = 0.7")
    assert (row["allows"], row["escalations"], row["blocks"], row["unsafe_actions"]) == (1, 3, 1, 1)
