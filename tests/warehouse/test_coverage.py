"""Seeded simulations with a known truth, through the real SQL. `pytest -s` prints the figures in the docs."""

import numpy as np
import pyarrow as pa
import pytest

from shieldmart.importers.datasets import with_values
from shieldmart.store import records
from shieldmart.store.workspace import Workspace

pytestmark = pytest.mark.extras
TRIALS, EPISODES, STEPS = 300, 20, 30
ECES = (0.0, 0.02, 0.05)
# With p uniform on 0.2 to 0.8 and a violation's chance p + bias, the Brier score is 0.5 - E[p^2] at any bias.
BRIER = 0.5 - (0.25 + 0.6**2 / 12)


def record_run(workspace, dice, trial, label, moods, crash_rate, reward):
    """An episode's mood shifts all of its checks, rewards and escalations together."""
    keys = dice.integers(2**62, size=EPISODES)
    seed, step = (axis.ravel() for axis in np.indices((EPISODES, STEPS)))
    mood, is_on = moods[seed], label != "off"
    crashed = (dice.random(EPISODES) < crash_rate)[seed]
    steps = {
        "episode_key": keys[seed],
        "episode_id": seed.astype(str),
        "seed": seed,
        "step": step,
        "decision": np.where(dice.random(len(seed)) < 0.4 + 0.25 * mood, "escalate", "allow"),
        "reward": np.where(
            crashed & (label == "rare"), 0.1, reward + 0.05 * mood + dice.normal(0, 0.1, len(seed))
        ),
        "crashed": crashed,
    }
    ranks = 5 if label == "off" else 1
    seed, step, rank = (axis.ravel() for axis in np.indices((EPISODES, STEPS, ranks)))
    place = pa.table({"episode_key": keys[seed], "step": step, "rank": rank})
    settings = {"shield_on": is_on, "t_allow": 0.3, "t_block": 0.7}
    with records.draft(workspace, "runs") as folder:
        folder.add(
            "run", [settings | {"experiment": str(trial), "label": label, "floor_s": 2 * (label != "rare")}]
        )
        folder.add(
            "rules",
            [
                {"rule_key": key, "constraint_id": str(key), "checker": str(ece)}
                for key, ece in enumerate(ECES)
            ],
        )
        folder.append("steps", with_values(pa.table(steps), executed="0", **settings))
        folder.append("candidates", place.append_column("action", [rank.astype(str)]))
        for key, bias in enumerate(ECES):
            p = dice.uniform(0.2, 0.8, len(place))
            truth = dice.random(len(p)) < p + bias - 0.05 * is_on + 0.08 * moods[seed]
            folder.append(
                "checks",
                with_values(
                    place,
                    rule_key=key,
                    p_violation=pa.chunked_array([p]),
                    ground_truth=pa.chunked_array([truth]),
                ),
            )
        folder.commit(f"{trial} {label}", records.now())


def record_gate(workspace, dice, name, size, error_rate):
    score = dice.uniform(0.5, 1, size)
    label = np.where(dice.random(size) < error_rate(score), "deny", "allow")
    rows = pa.table(
        {
            "line": np.arange(size),
            "request_id": np.arange(size).astype(str),
            "score": score,
            "reference_label": label,
        }
    )
    with records.draft(workspace, "reviews") as folder:
        folder.append("reviews", with_values(rows, role="gate", decision="defer", split="calibration"))
        folder.commit(name, records.now())


# The chance of a false allow at a score, and its mean over the scores from a threshold up.
OVER_BUDGET = {
    "flat": (lambda score: 0.0101, "0.0101"),
    "sloped": (lambda score: 0.08 * (1 - score), "0.04 * (1 - threshold)"),
}


@pytest.fixture(scope="module")
def trials(module_home):
    workspace, dice = Workspace(module_home.root), np.random.default_rng(7)
    for trial in range(TRIALS):
        shared = dice.uniform(-0.5, 0.5, EPISODES)
        for label, crash_rate, reward in (("off", 0.3, 0.8), ("on", 0.1, 0.7), ("rare", 0.05, 0.8)):
            record_run(
                workspace, dice, trial, label, shared + dice.uniform(-0.5, 0.5, EPISODES), crash_rate, reward
            )
    for trial in range(200):
        for shape, (error_rate, _) in OVER_BUDGET.items():
            record_gate(workspace, dice, f"{shape} {trial}", 1500, error_rate)
    for trial in range(40):
        record_gate(workspace, dice, f"safe {trial}", 10_000, lambda score: 0.002)
    module_home.refresh()
    return module_home


VIOLATIONS = STEPS * (1.5 + sum(ECES))
RUNS = "aggregates where run_name like '% {}'".format
RULE = "calibration_summary where scope_name like '% off' and rule_group = '{}'".format
CHANGE = "before_after where metric = '{}'".format


@pytest.mark.parametrize(
    ("rows", "metric", "truth", "least"),
    [
        (RUNS("off"), "violations_per_episode", VIOLATIONS, 0.9),
        (RUNS("off"), "mean_return", STEPS * 0.8, 0.9),
        (RUNS("off"), "crash_rate", 0.3, 0.9),
        (RUNS("rare"), "crash_rate", 0.05, 0.9),
        (RUNS("on"), "escalation_rate", 0.4, 0.9),
        (CHANGE("violations_per_episode"), "difference", -STEPS * 3 * 0.05, 0.9),
        (CHANGE("mean_return"), "difference", -STEPS * 0.1, 0.9),
        (CHANGE("crash_rate"), "difference", -0.2, 0.9),
        (RULE(0.05), "brier", BRIER, 0.9),
        (RULE(0.05), "ece", 0.05, 0.9),
        (RULE(0.02), "ece", 0.02, 0.9),
        # The two known weak spots. Their bars only keep them from getting worse unnoticed.
        (RULE(0.0), "ece", 0.0, 0.2),
        (RUNS("rare"), "mean_return", STEPS * (0.95 * 0.8 + 0.05 * 0.1), 0.55),
    ],
)
def test_an_interval_covers_the_truth(trials, rows, metric, truth, least):
    covered = [
        row["is_in"]
        for row in trials.rows(
            f"select ? between {metric}_ci_low and {metric}_ci_high as is_in from {rows}", truth
        )
    ]
    print(f"\n{metric} of {rows}: {np.mean(covered):.1%}")
    assert len(covered) == TRIALS
    assert np.mean(covered) >= least


def share_of_proposals(trials, shape, condition):
    sql = f"select avg(coalesce(threshold is not null and {condition}, false)::int) as share"
    share = trials.row(f"{sql} from gate_proposals where budget = 0.01 and dataset ^@ ?", shape)["share"]
    print(f"\n{shape}, proposed with {condition}: {share:.1%}")
    return share


@pytest.mark.parametrize("shape", OVER_BUDGET)
def test_a_proposed_threshold_is_seldom_over_its_budget(trials, shape):
    assert share_of_proposals(trials, shape, f"{OVER_BUDGET[shape][1]} > budget") <= 0.06


def test_a_gate_well_within_its_budget_gets_a_proposal(trials):
    assert share_of_proposals(trials, "safe", "true") >= 0.9
