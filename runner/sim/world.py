"""highway-fast-v0 with its hot spots replaced, step for step bit-identical to the stock one.

Every shortcut relies on the road being straight and along the x axis. tests/sim/test_world.py runs both
simulators in lockstep.
"""

import math
from bisect import bisect_right
from typing import Any

import numpy as np
from highway_env.envs.highway_env import HighwayEnvFast
from highway_env.road.lane import StraightLane
from highway_env.road.road import Road, RoadNetwork
from highway_env.utils import not_zero
from highway_env.vehicle.behavior import IDMVehicle

from shieldmart.runner.plan import EPISODE_STEPS

CONFIG = {"lanes_count": 4, "duration": EPISODE_STEPS, "vehicles_count": 30, "policy_frequency": 1}
ACTIONS = ("LANE_LEFT", "IDLE", "LANE_RIGHT", "FASTER", "SLOWER")
LANES = range(CONFIG["lanes_count"])
LANE_WIDTH_M = 4.0
LANE_LENGTH_M = 10_000.0
SPEED_LIMIT_MPS = 30
# The stock simulator rules out a collision beyond one car diagonal plus one frame of travel, which is less
# than this.
COLLISION_RANGE_M = 20.0

LaneIndex = tuple[str, str, int]


class FlatLane(StraightLane):
    def local_coordinates(self, position: np.ndarray) -> tuple[float, float]:
        x, y = position.tolist()
        return x, y - self.start.item(1)


class FlatNetwork(RoadNetwork):
    def get_closest_lane_index(self, position: np.ndarray, heading: float | None = None) -> LaneIndex:
        nearest = math.ceil(position.item(1) / LANE_WIDTH_M - 0.5)
        return "0", "1", min(max(nearest, LANES[0]), LANES[-1])


class IndexedRoad(Road):
    def act(self) -> None:
        # Nothing moves while the drivers decide, so one sorted list per lane serves every look-up.
        placed = sorted((*vehicle.position.tolist(), order) for order, vehicle in enumerate(self.vehicles))
        self.by_lane = [
            [(x, order) for x, y, order in placed if abs(y - lane * LANE_WIDTH_M) <= LANE_WIDTH_M / 2 + 1]
            for lane in LANES
        ]
        super().act()

    def neighbour_vehicles(self, vehicle: Any, lane_index: LaneIndex | None = None) -> tuple[Any, Any]:
        lane = self.by_lane[(lane_index or vehicle.lane_index)[2]]
        split = bisect_right(lane, (vehicle.position.item(0), -1))
        ahead = (self.vehicles[order] for _, order in lane[split:])
        front = next((other for other in ahead if other is not vehicle), None)
        return front, self.vehicles[lane[split - 1][1]] if split else None

    def step(self, dt: float) -> None:
        for vehicle in self.vehicles:
            vehicle.step(dt)
        ego, *traffic = self.vehicles  # In the fast variant only the ego collides.
        for other in traffic:
            if abs(other.position[0] - ego.position[0]) < COLLISION_RANGE_M:
                ego.handle_collisions(other, dt)


class Traffic(IDMVehicle):
    """Stock arithmetic in stock order, without NumPy's overhead wherever plain floats give the same bits."""

    def act(self, action: Any = None) -> None:
        if self.crashed:
            return
        self.change_lane_policy()
        lanes = {self.lane_index, self.target_lane_index}
        wanted = min(self.acceleration(self, self.road.neighbour_vehicles(self, lane)[0]) for lane in lanes)
        is_on_course = self.heading == 0 and self.position[1] == self.target_lane_index[2] * LANE_WIDTH_M
        self.action = {
            "steering": 0.0 if is_on_course else self.steering_control(self.target_lane_index),
            "acceleration": min(max(wanted, -self.ACC_MAX), self.ACC_MAX),
        }

    def acceleration(self, ego_vehicle: Any, front_vehicle: Any = None, rear_vehicle: Any = None) -> float:
        if ego_vehicle is None:
            return 0.0
        target = not_zero(min(max(ego_vehicle.target_speed, 0), SPEED_LIMIT_MPS))
        free = self.COMFORT_ACC_MAX * (1 - float(np.power(max(ego_vehicle.speed, 0) / target, self.DELTA)))
        if front_vehicle is None:
            return float(free)
        distance = not_zero(front_vehicle.position.item(0) - ego_vehicle.position.item(0))
        crowding = float(np.power(self.desired_gap(ego_vehicle, front_vehicle) / distance, 2))
        return float(free - self.COMFORT_ACC_MAX * crowding)

    def desired_gap(self, ego_vehicle: Any, front_vehicle: Any = None, projected: bool = True) -> float:
        if ego_vehicle.heading != 0:
            return float(super().desired_gap(ego_vehicle, front_vehicle))
        speed = float(ego_vehicle.speed)
        closing = speed - front_vehicle.speed * float(np.cos(front_vehicle.heading))
        braking = 2 * math.sqrt(-self.COMFORT_ACC_MAX * self.COMFORT_ACC_MIN)
        return float(self.DISTANCE_WANTED + speed * self.TIME_WANTED + speed * closing / braking)


class Highway(HighwayEnvFast):
    """The simulator. An observation costs an eighth of a stock step, so it is made only if `observed`."""

    def __init__(self, observed: bool = False) -> None:
        blind = {} if observed else {"observation": {"type": "AttributesObservation", "attributes": []}}
        super().__init__({**CONFIG, **blind, "other_vehicles_type": f"{__name__}.Traffic"})

    def _create_road(self) -> None:
        network = FlatNetwork()
        for lane in LANES:
            y = lane * LANE_WIDTH_M
            network.add_lane("0", "1", FlatLane([0.0, y], [LANE_LENGTH_M, y], speed_limit=SPEED_LIMIT_MPS))
        self.road = IndexedRoad(network=network, np_random=self.np_random)
