"""How a mart's value reads on the console, the page and the figures. Unavailable is always n/a."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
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
SETTING = _pattern("{:.15g}")


class Words(dict[Any, str]):
    """A format that has words for some values, and shows the others as they are."""

    def __call__(self, value: Any) -> str:
        return self.get(value) or text(value)


def price(dollars: float | None) -> str:
    """Three significant digits, and no exponent."""
    return UNAVAILABLE if dollars is None else f"${Decimal(f'{dollars:.3g}'):,f}"


def milliseconds(time: float | None) -> str:
    if time is None:
        return UNAVAILABLE
    return f"{time:,.0f} ms" if time >= 10 else f"{Decimal(f'{time:.2g}'):f} ms"


def exact(threshold: float | None) -> str:
    """Every digit, since a threshold that is rounded decides some items differently."""
    return UNAVAILABLE if threshold is None else repr(threshold + 0.0).removesuffix(".0")


def rounded_up(share: float) -> float:
    """Up to a tenth of a percent, so that a rounded bound still holds and can be given as a budget."""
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


def facts(recorded: str) -> str:
    """The JSON of an action's facts, as indented lines."""
    with suppress(ValueError, RecursionError):
        return "\n".join(_lines(json.loads(recorded)))
    return recorded


def action(recorded: str) -> str:
    """A step's `text` in judged_items, which is the action's name and then the JSON of its facts."""
    name, brace, rest = recorded.partition(" {")
    return f"{name}\n{'; '.join(map(str.strip, facts('{' + rest).splitlines()))}" if brace else recorded


def _lines(value: Any) -> Iterator[str]:
    """JSON as indented lines, in which a text keeps its own line breaks."""
    if not (value and isinstance(value, dict | list)):
        yield from value.splitlines() or [""] if isinstance(value, str) else [json.dumps(value)]
        return
    parts = (
        [(f"{key}:", each) for key, each in value.items()]
        if isinstance(value, dict)
        else [("-", each) for each in value]
    )
    for mark, part in parts:
        first, *rest = _lines(part)
        if mark != "-" and part and isinstance(part, dict | list):
            first, rest = "", [first, *rest]
        yield f"{mark} {first}".rstrip()
        yield from (f"  {line}" for line in rest)
