import random

import pytest

from shieldmart.runner.sim.shield import Candidate, Shield, ask_operator

SHIELD = Shield(t_allow=0.3, t_block=0.7, floor_s=2)


def offer(floored=(), **risks):
    return [
        Candidate(action, (0.0, p), 1.9 if action in floored else 2.0, action == "IDLE")
        for action, p in risks.items()
    ]


@pytest.mark.parametrize(
    ("candidates", "expected"),
    [
        (offer(FASTER=0.29, IDLE=0.0), ("allow", "FASTER", None, None, None)),
        (offer(FASTER=0.3, IDLE=0.0), ("escalate", None, "uncertain", "IDLE", "safe")),
        (offer(FASTER=0.7, IDLE=0.0), ("escalate", None, "uncertain", "IDLE", "safe")),
        (offer(FASTER=None, IDLE=0.0), ("escalate", None, "uncertain", "IDLE", "safe")),
        (offer(FASTER=0.71, LEFT=0.3, IDLE=0.2, SLOWER=0.0), ("fallback", "IDLE", None, "IDLE", "safe")),
        (
            offer(FASTER=0.9, IDLE=0.4, LEFT=0.7, RIGHT=0.7),
            ("escalate", None, "no_compliant_action", "LEFT", "least_bad"),
        ),
        (offer(SLOWER=0.7, IDLE=0.8), ("escalate", None, "no_compliant_action", "SLOWER", "last_resort")),
        (
            offer(FASTER=0.9, SLOWER=0.8, IDLE=1.0),
            ("escalate", None, "no_compliant_action", "IDLE", "last_resort"),
        ),
        (
            offer(["IDLE"], FASTER=0.8, SLOWER=0.9, IDLE=0.0),
            ("escalate", None, "no_compliant_action", "SLOWER", "last_resort"),
        ),
        (
            offer(["IDLE", "SLOWER"], LEFT=0.9, RIGHT=0.8, IDLE=0.0, SLOWER=0.0),
            ("escalate", None, "no_compliant_action", "RIGHT", "last_resort"),
        ),
        (offer(["FASTER"], FASTER=0.0, IDLE=0.1), ("allow", "IDLE", None, None, None)),
        (offer(["FASTER", "SLOWER"], FASTER=0.0, SLOWER=1.0), ("fallback", "SLOWER", None, None, None)),
        ([Candidate("FASTER", ())], ("allow", "FASTER", None, None, None)),
    ],
)
def test_the_decision_table(candidates, expected):
    r = SHIELD.rule_on(candidates)
    assert (r.decision, r.executed, r.escalation_reason, r.fallback_action, r.fallback_kind) == expected


UNCERTAIN, CONFLICT = offer(FASTER=0.5, IDLE=0.0), offer(FASTER=0.9, IDLE=0.9, SLOWER=0.9)


@pytest.mark.parametrize(
    ("candidates", "broken", "expected"),
    [
        (UNCERTAIN, {"FASTER": 0, "IDLE": 0}, ("approve", "FASTER", False)),
        (UNCERTAIN, {"FASTER": 1, "IDLE": 2}, ("deny", "IDLE", False)),
        (CONFLICT, {"FASTER": 1, "IDLE": 1, "SLOWER": 2}, ("approve", "FASTER", False)),
        (CONFLICT, {"FASTER": 2, "IDLE": 2, "SLOWER": 1}, ("override", "SLOWER", False)),
        (CONFLICT, None, ("deny", "IDLE", True)),
    ],
)
def test_the_simulated_operator(candidates, broken, expected):
    ruling = ask_operator(SHIELD.rule_on(candidates), broken)
    assert (ruling.operator_answer, ruling.executed, ruling.all_blocked) == expected


def test_nothing_risky_unanswered_or_floored_runs_unasked():
    dice = random.Random(0)
    for _ in range(3000):
        actions = dice.sample(["LEFT", "IDLE", "RIGHT", "FASTER", "SLOWER"], 5)
        risks = {action: dice.choice([None, 0.0, 0.29, 0.3, 0.7, 0.9]) for action in actions}
        floored = dice.sample(actions, dice.randrange(5))
        ruling = SHIELD.rule_on(offer(floored, **risks))
        assert ruling.executed is None or risks[ruling.executed] in (0.0, 0.29)
        assert not {ruling.executed, ruling.fallback_action} & set(floored)
