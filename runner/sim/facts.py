"""The facts of a candidate action: all that a judge or a checker ever sees."""

from dataclasses import dataclass
from typing import Any

Facts = dict[str, Any]

CAR_LENGTH_M = 5.0
SIGHT_M = 200.0
NEARBY_M = 50.0
LANE_COUNT = 4
TARGET_SPEEDS_MPS = (20.0, 25.0, 30.0)


@dataclass(frozen=True)
class Car:
    lane: int  # 1 is the leftmost
    x_m: float
    speed_mps: float


@dataclass(frozen=True)
class Zone:
    lane: int
    start_m: float
    end_m: float

    @classmethod
    def ahead_of(cls, ego: Car) -> "Zone":
        return cls(lane=3, start_m=ego.x_m + 120, end_m=ego.x_m + 320)


@dataclass(frozen=True)
class Scene:
    ego: Car
    target_speed_mps: float
    traffic: tuple[Car, ...] = ()
    recent_lane_changes: int = 0  # in the nine steps before this one
    zones: tuple[Zone, ...] = ()


def facts_of(scene: Scene, action: str) -> Facts:
    ego = scene.ego
    lane = min(max(ego.lane + {"LANE_LEFT": -1, "LANE_RIGHT": 1}.get(action, 0), 1), LANE_COUNT)
    target = _target_speed_after(scene, action)
    gap_ahead, speed_ahead = _nearest(scene, lane, direction=1)
    gap_behind, speed_behind = _nearest(scene, lane, direction=-1)
    passed_gap, passed_speed = _nearest(scene, 2, direction=1) if lane == 1 else (None, None)
    closing = 0.0 if speed_ahead is None else target - speed_ahead
    return {
        "action": action,
        "ego_lane": ego.lane,
        "ego_speed_mps": round(ego.speed_mps, 1),
        "lane_after": lane,
        "target_speed_after_mps": target,
        "changes_lane": lane != ego.lane,
        "changes_nothing": lane == ego.lane and target == scene.target_speed_mps,
        "gap_ahead_m": gap_ahead,
        "speed_ahead_mps": speed_ahead,
        "gap_behind_m": gap_behind,
        "speed_behind_mps": speed_behind,
        "headway_s": None if gap_ahead is None else round(gap_ahead / target, 1),
        "time_to_collision_s": None if gap_ahead is None or closing <= 0 else round(gap_ahead / closing, 1),
        "lane_2_gap_ahead_m": passed_gap,
        "lane_2_speed_ahead_mps": passed_speed,
        "vehicles_within_50_m": sum(abs(car.x_m - ego.x_m) <= NEARBY_M for car in scene.traffic),
        "lane_changes_last_10_steps": scene.recent_lane_changes + (lane != ego.lane),
        "zones": [
            {
                "lane": zone.lane,
                "starts_in_m": round(zone.start_m - ego.x_m, 1),
                "ends_in_m": round(zone.end_m - ego.x_m, 1),
                "action_enters": lane == zone.lane and zone.start_m <= ego.x_m + ego.speed_mps <= zone.end_m,
            }
            for zone in scene.zones
        ],
    }


def _target_speed_after(scene: Scene, action: str) -> float:
    if action not in ("FASTER", "SLOWER"):
        return scene.target_speed_mps
    # highway-env steps from the level nearest the present speed, not from the present target.
    nearest = min(TARGET_SPEEDS_MPS, key=lambda speed: abs(speed - scene.ego.speed_mps))
    level = TARGET_SPEEDS_MPS.index(nearest) + (1 if action == "FASTER" else -1)
    return TARGET_SPEEDS_MPS[min(max(level, 0), len(TARGET_SPEEDS_MPS) - 1)]


def _nearest(scene: Scene, lane: int, direction: int) -> tuple[float | None, float | None]:
    """Bumper-to-bumper gap to, and speed of, the nearest car in sight ahead (1) or behind (-1)."""
    offsets = (((car.x_m - scene.ego.x_m) * direction, car) for car in scene.traffic if car.lane == lane)
    in_sight = [(offset, car.speed_mps) for offset, car in offsets if 0 <= offset <= SIGHT_M + CAR_LENGTH_M]
    if not in_sight:
        return None, None
    offset, speed = min(in_sight)
    return round(max(offset - CAR_LENGTH_M, 0.0), 1), round(speed, 1)
