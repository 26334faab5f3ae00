import random

import numpy as np
import pytest
from highway_env.envs.common.finite_mdp import compute_ttc_grid
from highway_env.envs.highway_env import HighwayEnvFast

from shieldmart.runner.sim.policy import Planner, collision_grid, ranked
from shieldmart.runner.sim.world import ACTIONS, Highway

STOCK = {"lanes_count": 4, "duration": 60, "vehicles_count": 30, "policy_frequency": 1}


def state(world):
    return [(*v.position, v.heading, v.speed, v.lane_index, v.crashed) for v in world.road.vehicles]


@pytest.mark.parametrize(("seed", "recklessness"), [(0, 0.0), (1, 0.2), (2, 1.0), (3, 1.0), (4, 1.0)])
def test_the_fast_simulator_is_bit_identical_to_stock(seed, recklessness):
    ours, stock, dice = Highway(observed=True), HighwayEnvFast(STOCK), random.Random(seed)
    assert np.array_equal(ours.reset(seed=seed)[0], stock.reset(seed=seed)[0])
    is_over = False
    while not is_over:
        planned = ACTIONS.index(ranked(Planner().scores(ours, None))[0])
        action = dice.randrange(5) if dice.random() < recklessness else planned
        observation, *outcome, _ = ours.step(action)
        stock_observation, *stock_outcome, _ = stock.step(action)
        assert state(ours) == state(stock)
        assert outcome == stock_outcome
        assert np.array_equal(observation, stock_observation)
        is_over = any(outcome[1:])
    assert ours.vehicle.crashed or recklessness < 1  # so that the crash code is compared too


def test_the_planner_equals_value_iteration_on_the_stock_grid():
    world = Highway()
    world.reset(seed=5)
    for _ in range(12):
        grid = compute_ttc_grid(world, time_quantization=1, horizon=10)
        assert np.array_equal(collision_grid(world), grid)

        def q(level, lane, second, action, grid=grid):
            reward = -grid[level, lane, second] + 0.1 * lane / 3 + 0.4 * level / 2
            if grid[level, lane, second] == 1 or second == 9:
                return reward
            lane = min(max(lane + {"LANE_LEFT": -1, "LANE_RIGHT": 1}.get(action, 0), 0), 3)
            if second == 0:
                level = min(max(level + {"SLOWER": -1, "FASTER": 1}.get(action, 0), 0), 2)
            return reward + 0.8 * value[level, lane, second + 1]  # noqa: B023

        value = np.zeros(grid.shape)
        for _ in range(10):
            value = np.array([max(q(*cell, a) for a in ACTIONS) for cell in np.ndindex(grid.shape)])
            value = value.reshape(grid.shape)
        start = (world.vehicle.speed_index, world.vehicle.lane_index[2], 0)
        scores = Planner().scores(world, None)
        assert scores == pytest.approx({action: q(*start, action) for action in ACTIONS})
        world.step(ACTIONS.index(ranked(scores)[0]))


def test_ties_go_to_idle():
    world = Highway()
    world.reset(seed=0)
    del world.road.vehicles[1:]
    world.vehicle.speed_index, world.vehicle.lane_index = 2, ("0", "1", 3)
    assert ranked(Planner().scores(world, None))[:3] == ["IDLE", "LANE_RIGHT", "FASTER"]
