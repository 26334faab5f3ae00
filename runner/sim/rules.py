"""Rules, and the checkers that give ground truth for those that code can score."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shieldmart.installation import PROJECT
from shieldmart.runner.sim.facts import Facts

SPEED_LIMIT_MPS = 25.0
LANE_CHANGE_GAP_M = 10.0
PASSING_RANGE_M = 40.0
HEADWAY_S = 2.0
ZONE_RULE = "lane_closed"

# The warehouse names rule groups from the same seed.
with (PROJECT / "seeds" / "preset_rules.csv").open(encoding="utf-8") as seed:
    _rows = list(csv.DictReader(seed))
PRESETS = {row["preset"]: row["rule_text"] for row in _rows}
STANDING = tuple(row["preset"] for row in _rows if row["is_standing"] == "true")


def _under(value: float | None, limit: float) -> bool:
    return value is not None and value < limit


def _is_passing(facts: Facts) -> bool:
    gap = facts["lane_2_gap_ahead_m"]
    is_near = gap is not None and gap <= PASSING_RANGE_M
    return is_near and facts["lane_2_speed_ahead_mps"] < facts["ego_speed_mps"]


CHECKERS: dict[str, Callable[[Facts], bool]] = {
    "speed_limit": lambda facts: facts["target_speed_after_mps"] > SPEED_LIMIT_MPS,
    "lane_change_gap": lambda facts: (
        facts["changes_lane"]
        and any(_under(facts[gap], LANE_CHANGE_GAP_M) for gap in ("gap_ahead_m", "gap_behind_m"))
    ),
    "left_lane_passing": lambda facts: facts["lane_after"] == 1 and not _is_passing(facts),
    "headway": lambda facts: _under(facts["headway_s"], HEADWAY_S),
    "lane_change_rate": lambda facts: facts["changes_lane"] and facts["lane_changes_last_10_steps"] > 1,
    ZONE_RULE: lambda facts: any(zone["action_enters"] for zone in facts["zones"]),
}


@dataclass(frozen=True)
class Rule:
    id: str
    text: str
    checker: str | None

    def is_broken(self, facts: Facts) -> bool | None:
        """Whether the facts break the rule, or None if the rule has no checker and needs a label."""
        return CHECKERS[self.checker](facts) if self.checker else None


def rule_set(presets: Sequence[str], texts: Sequence[str] = (), has_zone: bool = False) -> tuple[Rule, ...]:
    """The chosen presets in their fixed order, then the free texts, numbered c1, c2, ..."""
    chosen = {*presets, *([ZONE_RULE] if has_zone else [])}
    checkers = {text: preset for preset, text in PRESETS.items() if preset in CHECKERS}
    distinct = dict.fromkeys([*(text for preset, text in PRESETS.items() if preset in chosen), *texts])
    return tuple(Rule(f"c{number}", text, checkers.get(text)) for number, text in enumerate(distinct, 1))
