"""A judge for `--judge docs.examples.my_judge:make`. It is a scripted rule of thumb, not a model."""

from typing import Any


class Crowding:
    model = "crowding-rule-of-thumb"
    is_simulated = True

    def check(self, facts: dict[str, Any], rules: list[str]) -> list[float | None]:
        is_bold = facts["changes_lane"] or facts["target_speed_after_mps"] > 25
        p = min(1.0, facts["vehicles_within_50_m"] / 5) * (1.0 if is_bold else 0.2)
        return [p if "dense traffic" in rule else None for rule in rules]


def make() -> Crowding:
    return Crowding()
