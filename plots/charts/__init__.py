"""A chart is described once, as data. png.py draws it for a file, and templates/chart.html for the page."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from shieldmart.reading.marts import Row

Range = tuple[float, float]
# Markers differ too, so that no reader depends on hue alone.
COLOURS = ("blue", "orange", "green", "pink", "red", "sky", "grey")
MARKERS = ("circle", "square", "triangle", "diamond", "wedge")
MOST_TICKS = 5  # as many as a phone has room for


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    x_range: Range | None = None
    y_range: Range | None = None
    label: str = ""
    is_hollow: bool = False


@dataclass(frozen=True)
class Series:
    """A point's ranges are drawn as whiskers. With the marker "box", they are the sides of a rectangle."""

    name: str  # empty for one that the legend leaves out
    points: Sequence[Point]
    colour: str = "blue"  # of COLOURS, or ink, faint or wash
    marker: str = "circle"  # of MARKERS, or dot, ring, box or none
    line: str = "none"  # solid, dotted or dashed


@dataclass(frozen=True)
class Axis:
    title: str
    start: float
    end: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        return (value - self.start) / (self.end - self.start)

    @property
    def is_rows(self) -> bool:
        return self.start > self.end


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    series: Sequence[Series]


@dataclass(frozen=True)
class Chart:
    name: str  # of its PNG
    title: str
    subtitle: str
    caption: str
    panels: Sequence[Panel]
    is_stacked: bool = False  # The panels share their x axis, and the first is the tall one.
    is_on_page: bool = True

    @property
    def is_telling(self) -> bool:
        """The page leaves out a chart of one point, or of none. Programs still expect its PNG."""
        return self.is_on_page and sum(len(each.points) for panel in self.panels for each in panel.series) > 1

    @property
    def legend(self) -> list[Series]:
        drawn = (series for panel in self.panels for series in panel.series if series.points)
        return list({series.name: series for series in drawn if series.name}.values())


def style(index: int) -> tuple[str, str]:
    """The colour and the marker of the series at this index."""
    return COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]


def interval(row: Row, column: str) -> Range | None:
    low = row.get(f"{column}_ci_low")
    return None if low is None else (low, row[f"{column}_ci_high"])


def heights(series: Iterable[Series]) -> list[float]:
    return [y for each in series for point in each.points for y in (point.y, *(point.y_range or ()))]


def numbers(title: str, values: Iterable[float], show: Callable[[float], str] = "{:,g}".format) -> Axis:
    """An axis that covers zero and all the values."""
    values = [0, *values]
    low, high = min(values), max(values)
    spots = MaxNLocator(MOST_TICKS, steps=[1, 2, 5, 10]).tick_values(low, high if high > low else 1)
    ticks = [round(float(spot), 12) + 0.0 for spot in spots]
    return Axis(title, ticks[0], ticks[-1], [(tick, show(tick)) for tick in ticks])


def shares(title: str, values: Iterable[float] = (1,)) -> Axis:
    return numbers(title, [0.01, *(min(value, 1) for value in values)], lambda share: f"{100 * share:g}%")


def places(title: str, names: Sequence[str]) -> Axis:
    """One place for each name, counted from 0. Only as many are named as fit."""
    most = max(1, min(2 * MOST_TICKS, 32 // (max(map(len, names)) + 1)))
    every = -(-len(names) // most)
    return Axis(title, -0.5, len(names) - 0.5, list(enumerate(names))[every // 2 :: every])


def rows(names: Sequence[str]) -> Axis:
    """A y axis with a row for each name, from the top down."""
    return Axis("", len(names) - 0.6, -0.7, list(enumerate(names)))


def file_stem(prefix: str, name: str) -> str:
    """Safe as a file name whatever the user's name holds, and distinct for distinct names."""
    slug = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    suffix = "" if slug == name else f"-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return f"{prefix}_{slug}{suffix}"
