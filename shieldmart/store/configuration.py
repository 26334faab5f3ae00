"""A run's settings, and the label that they give it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

# A label omits the floor when it has this value. Stored runs are matched by label, so it is not a setting.
IMPLIED_FLOOR_S = 2.0
STAMP_FORMAT = "%Y-%m-%dT%H-%M-%S"


@dataclass(frozen=True)
class Configuration:
    shield_on: bool
    t_allow: float
    t_block: float
    floor_s: float
    zone_at_step: int | None = None

    @property
    def label(self) -> str:
        zone = "" if self.zone_at_step is None else f"_zone{self.zone_at_step}"
        if not self.shield_on:
            return f"off{zone}"
        floor = {IMPLIED_FLOOR_S: "", 0: "_nofloor"}.get(self.floor_s, f"_floor{_digits(self.floor_s, 0)}")
        return f"on_ta{_digits(self.t_allow, 2)}_tb{_digits(self.t_block, 2)}{floor}{zone}"


def _digits(value: float, decimals: int) -> str:
    """Formats a number with at least `decimals` decimals, and more if needed to be exact."""
    short = f"{value + 0.0:.{decimals}f}"  # Adding zero drops the sign of -0.0.
    return short if float(short) == value else f"{Decimal(repr(value)):f}"


def as_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except OverflowError as error:
        raise ValueError(f"{moment} is out of range in UTC") from error
