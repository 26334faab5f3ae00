"""A run's settings, and the label that they give it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

DEFAULT_PAIR = (0.3, 0.7)
DEFAULT_FLOOR_S = 2.0
SWEEP = ((0.1, 0.9), (0.2, 0.8), (0.3, 0.7), (0.4, 0.6), (0.5, 0.5))
EPISODE_STEPS = 60
STAMP_FORMAT = "%Y-%m-%dT%H-%M-%S"


@dataclass(frozen=True)
class Configuration:
    shield_on: bool
    t_allow: float = DEFAULT_PAIR[0]
    t_block: float = DEFAULT_PAIR[1]
    floor_s: float = DEFAULT_FLOOR_S
    zone_at_step: int | None = None

    @property
    def label(self) -> str:
        zone = "" if self.zone_at_step is None else f"_zone{self.zone_at_step}"
        if not self.shield_on:
            return f"off{zone}"
        floor = {DEFAULT_FLOOR_S: "", 0: "_nofloor"}.get(self.floor_s, f"_floor{_digits(self.floor_s, 0)}")
        return f"on_ta{_digits(self.t_allow, 2)}_tb{_digits(self.t_block, 2)}{floor}{zone}"


def plan(asked: Configuration, mode: str | None, sweep: bool, floors: Sequence[float]) -> list[Configuration]:
    """The runs that `--mode`, `--sweep` and `--floors` ask for, each once. Mode `all` is `--all`."""
    pairs = [*(SWEEP if sweep or mode == "all" else ())]
    if mode in ("on", "all"):
        pairs.append((asked.t_allow, asked.t_block))
    runs = [replace(asked, shield_on=False)] if mode in ("off", "shadow", "all") else []
    for t_allow, t_block in pairs:
        runs += [
            replace(asked, t_allow=t_allow, t_block=t_block, floor_s=s) for s in floors or [asked.floor_s]
        ]
    if mode == "all":
        runs.append(replace(asked, floor_s=0.0))
    return list(dict.fromkeys(runs))


def _digits(value: float, decimals: int) -> str:
    """At least so many decimals, and as many more as it takes to tell the value from any other."""
    short = f"{value + 0.0:.{decimals}f}"  # Adding zero drops the sign of -0.0.
    return short if float(short) == value else f"{Decimal(repr(value)):f}"
