"""How a mart's value reads on the console, the page and the figures. Unavailable is always n/a."""

import math
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from shieldmart.reading.marts import Row

Format = Callable[[Any], str]
UNAVAILABLE = "n/a"


def _pattern(template: str) -> Format:
    return lambda value: UNAVAILABLE if value is None else template.format(value)


COUNT = _pattern("{:,}")
TENTHS = _pattern("{:z,.1f}")
HUNDREDTHS = _pattern("{:z,.2f}")
SCORE = _pattern("{:z.4f}")
PERCENT = _pattern("{:z.1%}")
FINE_PERCENT = _pattern("{:z.2%}")
DOLLARS = _pattern("${:,.6f}")
PRICE = _pattern("${:.3g}")
MILLISECONDS = _pattern("{:,.0f} ms")
SETTING = _pattern("{:.15g}")


class Words(dict[Any, str]):
    """A format that has words for some values, and shows the others as they are."""

    def __call__(self, value: Any) -> str:
        return self.get(value) or text(value)


def exact(threshold: float | None) -> str:
    """Every digit, since a threshold that is rounded decides some items differently."""
    return UNAVAILABLE if threshold is None else repr(threshold + 0.0).removesuffix(".0")


def rounded_up(share: float) -> float:
    """To a tenth of a percent, so that a bound still holds, and a budget of that much can be had."""
    return math.ceil(1000 * share) / 1000


def upper(bound: float | None) -> str:
    return PERCENT(bound and rounded_up(bound))


def lower(bound: float) -> str:
    return PERCENT(math.floor(1000 * bound) / 1000)


def budget(share: float) -> str:
    return f"{100 * share:.10g}%"


def points(difference: float | None) -> str:
    return PERCENT(difference).replace("%", " points")


def text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    # Control characters in a user's text would drive the terminal.
    return UNAVAILABLE if value is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))


def interval(row: Row, column: str, show: Format) -> str:
    """Empty where the row has no interval for the column."""
    low, high = row.get(f"{column}_ci_low"), row.get(f"{column}_ci_high")
    return "" if low is None else f"{show(low)} to {show(high)}"


def estimate(row: Row, column: str, show: Format) -> str:
    bounds = interval(row, column, show)
    return f"{show(row[column])} ({bounds})" if bounds else show(row[column])


def pair(row: Row, prefix: str = "") -> str:
    return f"{SETTING(row[f'{prefix}t_allow'])}/{SETTING(row[f'{prefix}t_block'])}"


def judge(name: str | None, is_simulated: bool | None) -> str:
    return f"{text(name or 'not recorded')}{' (a simulated judge)' if is_simulated else ''}"
