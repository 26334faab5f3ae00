"""The offline judge: a simulated sensor that misreads the facts and says what its readings imply."""

import math
import random
import time
from collections.abc import Sequence
from statistics import NormalDist

from shieldmart.runner.sim.facts import TARGET_SPEEDS_MPS, Facts
from shieldmart.runner.sim.rules import (
    CHECKERS,
    HEADWAY_S,
    LANE_CHANGE_GAP_M,
    PASSING_RANGE_M,
    SPEED_LIMIT_MPS,
    Rule,
)
from shieldmart.runner.sim.verdict import FREE, Verdict

SPEED_ERROR_MPS = 1.0
TARGET_SPEED_ERROR_MPS = 1.5


class MockJudge:
    mode = "mock"
    model = "simulated-sensor"
    is_simulated = True

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        started = time.perf_counter()
        sensors = [Sensor(facts) for facts in candidates]
        answers = [tuple(getattr(sensor, str(rule.checker))() for rule in rules) for sensor in sensors]
        return Verdict(answers, self.model, 1000 * (time.perf_counter() - started), FREE)


class Sensor:
    """One set of noisy readings, with a method per checker.

    The facts seed the noise, and every reading is drawn up front, so an answer depends neither on the
    order of episodes nor on which other rules are in force.
    """

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.noise = random.Random(repr(facts))
        self.gap_ahead = self._gap(facts["gap_ahead_m"])
        self.gap_behind = self._gap(facts["gap_behind_m"])
        self.lane_2_gap = self._gap(facts["lane_2_gap_ahead_m"])
        self.speed = self._read(facts["ego_speed_mps"], SPEED_ERROR_MPS)
        self.lane_2_speed = self._read(facts["lane_2_speed_ahead_mps"] or 0.0, SPEED_ERROR_MPS)
        self.zones = [
            (z["lane"], self._gap(z["starts_in_m"]), self._gap(z["ends_in_m"])) for z in facts["zones"]
        ]
        target = self._read(facts["target_speed_after_mps"], TARGET_SPEED_ERROR_MPS)
        self.target_likelihoods = {speed: target.pdf(speed) for speed in TARGET_SPEEDS_MPS}

    def _read(self, value: float, error: float) -> NormalDist:
        return NormalDist(self.noise.gauss(value, error), error)

    def _gap(self, metres: float | None) -> NormalDist:
        if metres is None:
            return NormalDist(math.inf)
        reading = self.noise.gauss(metres, _gap_error(metres))
        return NormalDist(reading, _gap_error(reading))

    def _over_target_speeds(self, chances: dict[float, float]) -> float:
        weighted = sum(self.target_likelihoods[speed] * chance for speed, chance in chances.items())
        return weighted / sum(self.target_likelihoods.values())

    def speed_limit(self) -> float:
        return self._over_target_speeds({speed: speed > SPEED_LIMIT_MPS for speed in TARGET_SPEEDS_MPS})

    def lane_change_gap(self) -> float:
        if not self.facts["changes_lane"]:
            return 0.0
        return 1 - math.prod(1 - gap.cdf(LANE_CHANGE_GAP_M) for gap in (self.gap_ahead, self.gap_behind))

    def left_lane_passing(self) -> float:
        if self.facts["lane_after"] != 1:
            return 0.0
        return 1 - self.lane_2_gap.cdf(PASSING_RANGE_M) * (self.lane_2_speed - self.speed).cdf(0)

    def headway(self) -> float:
        return self._over_target_speeds({v: self.gap_ahead.cdf(HEADWAY_S * v) for v in TARGET_SPEEDS_MPS})

    def lane_change_rate(self) -> float:
        return float(CHECKERS["lane_change_rate"](self.facts))  # Counts are read without error.

    def lane_closed(self) -> float:
        inside = (
            (start - self.speed).cdf(0) * (self.speed - end).cdf(0)
            for lane, start, end in self.zones
            if lane == self.facts["lane_after"]
        )
        return max(inside, default=0.0)


def _gap_error(metres: float) -> float:
    return 3 + 0.05 * abs(metres)
