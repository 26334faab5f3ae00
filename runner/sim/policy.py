"""Policies score the five actions and know no rule."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from shieldmart.runner.sim.dqn import DqnPolicy
from shieldmart.runner.sim.world import ACTIONS, LANES, Highway

HORIZON_S = 10
DISCOUNT = 0.8


class Policy(Protocol):
    name: str
    reads_observation: bool

    def scores(self, world: Highway, observation: Any) -> dict[str, float]:
        """A value per action. Among equal values, the earlier key is preferred."""


def load_policy(checkpoint: Path | None) -> Policy:
    return DqnPolicy(checkpoint) if checkpoint else Planner()


def ranked(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=lambda action: -scores[action])


def collision_grid(world: Highway) -> np.ndarray:
    """highway-env's time-to-collision grid (speed, lane, second), computed on plain floats."""
    ego = world.vehicle
    speeds = ego.target_speeds.tolist()
    grid = np.zeros((len(speeds), len(LANES), HORIZON_S))
    for other in world.road.vehicles[1:]:
        distance = ego.lane_distance_to(other)
        other_speed = float(other.speed) * math.cos(other.heading - ego.heading)
        for level, speed in enumerate(speeds):
            if speed == other.speed:
                continue
            closing = math.copysign(max(abs(speed - other_speed), 0.01), speed - other_speed)
            for offset, cost in ((0, 1.0), (-ego.LENGTH, 0.5), (ego.LENGTH, 0.5)):
                seconds = (distance + offset) / closing
                if 0 <= seconds < HORIZON_S:
                    cells = grid[level, other.lane_index[2], math.floor(seconds) : math.ceil(seconds) + 1]
                    np.maximum(cells, cost, out=cells)
    return grid


class Planner:
    """Solves highway-env's finite MDP. Time only runs forward in it, so one backward pass is exact."""

    name = "ttc-planner"
    reads_observation = False

    def scores(self, world: Highway, observation: Any) -> dict[str, float]:
        grid = collision_grid(world)
        levels, lanes, _ = grid.shape
        reward = (
            world.config["collision_reward"] * grid
            + world.config["right_lane_reward"] * np.linspace(0, 1, lanes)[None, :, None]
            + world.config["high_speed_reward"] * np.linspace(0, 1, levels)[:, None, None]
        )
        left, right = np.maximum(np.arange(lanes) - 1, 0), np.minimum(np.arange(lanes) + 1, lanes - 1)
        value = reward[:, :, -1]
        for second in range(HORIZON_S - 2, 0, -1):  # After the first second only the lane can change.
            best = np.maximum.reduce([value, value[:, left], value[:, right]])
            value = reward[:, :, second] + DISCOUNT * np.where(grid[:, :, second] == 1, 0, best)

        level, lane = world.vehicle.speed_index, world.vehicle.lane_index[2]
        reached = {
            "LANE_LEFT": (level, left[lane]),
            "IDLE": (level, lane),
            "LANE_RIGHT": (level, right[lane]),
            "FASTER": (min(level + 1, levels - 1), lane),
            "SLOWER": (max(level - 1, 0), lane),
        }
        discount = 0 if grid[level, lane, 0] == 1 else DISCOUNT
        idle_first = sorted(ACTIONS, key=lambda action: action != "IDLE")
        return {a: float(reward[level, lane, 0] + discount * value[reached[a]]) for a in idle_first}
