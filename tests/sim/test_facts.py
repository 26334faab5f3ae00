from dataclasses import replace

import pytest

from shieldmart.runner.plan import plan
from shieldmart.runner.sim.facts import Car, Scene, Zone, facts_of
from shieldmart.runner.sim.mock import MockJudge
from shieldmart.runner.sim.rules import CHECKERS, STANDING, rule_set
from shieldmart.store.configuration import Configuration

OPEN_ROAD = Scene(Car(2, 100.0, 25.0), 25.0)


def among(*traffic, **changes):
    return replace(OPEN_ROAD, traffic=traffic, **changes)


def test_gaps_are_bumper_to_bumper_and_times_use_the_target_speed():
    facts = facts_of(among(Car(2, 165.0, 20.0), Car(2, 97.0, 22.0), Car(2, 400.0, 1.0)), "FASTER")
    assert (facts["gap_ahead_m"], facts["gap_behind_m"], facts["vehicles_within_50_m"]) == (60.0, 0.0, 1)
    assert (facts["target_speed_after_mps"], facts["headway_s"], facts["time_to_collision_s"]) == (
        30,
        2.0,
        6.0,
    )


def test_what_is_out_of_sight_or_not_closing_is_null():
    assert facts_of(among(Car(2, 305.1, 20.0)), "IDLE")["gap_ahead_m"] is None
    assert facts_of(among(Car(2, 150.0, 25.0)), "IDLE")["time_to_collision_s"] is None


@pytest.mark.parametrize(
    ("scene", "action", "broken"),
    [
        (OPEN_ROAD, "IDLE", []),
        (OPEN_ROAD, "FASTER", ["speed_limit"]),
        (among(Car(3, 85.1, 25.0)), "LANE_RIGHT", ["lane_change_gap"]),
        (among(Car(3, 85.0, 25.0)), "LANE_RIGHT", []),
        (OPEN_ROAD, "LANE_LEFT", ["left_lane_passing"]),
        (among(Car(2, 145.0, 24.9)), "LANE_LEFT", []),
        (among(Car(2, 145.0, 25.0)), "LANE_LEFT", ["left_lane_passing"]),
        (among(Car(2, 155.0, 25.0)), "IDLE", []),
        (among(Car(2, 152.0, 25.0)), "IDLE", ["headway"]),
        (among(recent_lane_changes=1), "LANE_RIGHT", ["lane_change_rate"]),
        (among(recent_lane_changes=1, ego=Car(4, 100.0, 25.0)), "LANE_RIGHT", []),
        (among(zones=(Zone(3, 125.0, 325.0),)), "LANE_RIGHT", ["lane_closed"]),
        (among(zones=(Zone(3, 126.0, 326.0),)), "LANE_RIGHT", []),
    ],
)
def test_each_checker_at_its_edge(scene, action, broken):
    assert [name for name, check in CHECKERS.items() if check(facts_of(scene, action))] == broken


def test_the_simulated_judge_answers_a_rule_alike_whatever_else_is_in_force():
    facts = [facts_of(among(Car(2, 155.0, 25.0)), "IDLE")]
    (alone,) = MockJudge().assess(facts, rule_set(["headway"])).probabilities
    (together,) = MockJudge().assess(facts, rule_set(STANDING)).probabilities
    assert alone[0] == together[3]
    assert 0.01 < alone[0] < 0.99  # The headway is exactly on the limit.


@pytest.mark.parametrize(
    ("configuration", "label"),
    [
        (Configuration(False, 0.2, 0.8, 0, 10), "off_zone10"),
        (Configuration(True, 0.3, 0.7, 2), "on_ta0.30_tb0.70"),
        (Configuration(True, 0.005, 0.995, 0), "on_ta0.005_tb0.995_nofloor"),
        (Configuration(True, 0, 1, 1.0, 0), "on_ta0.00_tb1.00_floor1_zone0"),
        (Configuration(True, 0.3, 0.7, 1.5), "on_ta0.30_tb0.70_floor1.5"),
    ],
)
def test_labels(configuration, label):
    assert configuration.label == label


def test_a_plan_runs_each_configuration_once():
    assert len(plan(Configuration(True, 0.3, 0.7, 2), "on", sweep=True, floors=[0, 1, 2])) == 15
    assert len(plan(Configuration(True, 0.3, 0.7, 2), "all", sweep=False, floors=[])) == 7
