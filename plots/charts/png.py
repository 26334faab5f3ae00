"""Draws a chart with Matplotlib, unless the earlier image shows the same."""

import io
import json
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from shieldmart.plots.charts import Chart, Panel, Series, fonts, labels
from shieldmart.reading import formats
from shieldmart.store.fingerprint import fingerprint

INK, MUTED, SURFACE = "#1c2430", "#5b6573", "#fcfcfb"
# The Okabe-Ito colours, less the yellow.
COLOURS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "red": "#d55e00",
    "sky": "#56b4e9",
    "grey": "#6b6b6b",
    "ink": INK,
    "faint": "#c9ced6",
    "wash": "#dff0e6",
}
MARKERS = {
    "circle": ("o", 5),
    "square": ("s", 5),
    "triangle": ("^", 5.5),
    "diamond": ("D", 5),
    "wedge": ("v", 5.5),
    "dot": ("o", 2.5),
    "ring": ("o", 11),
    "none": ("", 0),
}
WIDTH_IN = 9.0
STYLE: Any = {
    "figure.dpi": 160,
    "figure.facecolor": SURFACE,
    "axes.facecolor": SURFACE,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titlepad": 10,
    "grid.color": "#e6e8ec",
    "font.size": 9.5,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "text.color": INK,
    "text.parse_math": False,  # A user's $ is a dollar sign.
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


def png(chart: Chart, earlier: Path) -> bytes | None:
    """None if the earlier image shows the same. Each image carries a fingerprint of what it shows."""
    # The last digits of a sum depend on the order of its parts.
    shown = json.loads(json.dumps(chart, default=vars), parse_float=lambda digits: f"{float(digits):.9g}")
    key = fingerprint([], _code(), shown, fonts.families(chart))
    if earlier.exists() and key.encode() in earlier.read_bytes():
        return None
    buffer = io.BytesIO()
    with figure_of(chart) as figure:
        figure.savefig(buffer, format="png", metadata={"Software": None, "Comment": key})
    return buffer.getvalue()


@cache
def _code() -> str:
    return fingerprint(sorted(Path(__file__).parent.glob("*.py")), matplotlib.__version__)


@contextmanager
def figure_of(chart: Chart) -> Iterator[Figure]:
    """Matplotlib reads the style again when it renders, so do that inside the block."""
    with matplotlib.rc_context(STYLE | {"font.family": fonts.families(chart)}), warnings.catch_warnings():
        # The report warns of these once, in its own words.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield _draw(chart)


def _draw(chart: Chart) -> Figure:
    names = {series.name: _wrapped(series.name, 34, 5) for series in chart.legend}
    legend_in = sum(0.145 * len(name.splitlines()) + 0.09 for name in names.values())
    y = chart.panels[0].y
    panels_in = 1 + 0.5 * len(y.ticks) if y.is_rows else 5.2 if chart.is_stacked else 4
    figure, bottom, top = _framed(chart, max(panels_in, legend_in + 0.4))
    count = len(chart.panels)
    if chart.is_stacked:
        grid = figure.subplots(count, 1, squeeze=False, sharex=True, height_ratios=[5, 2][:count])
    else:
        grid = figure.subplots(1, count, squeeze=False)
    panels = list(zip(grid.flat, chart.panels, strict=True))

    handles: dict[str, Artist] = {}
    for axes, panel in panels:
        _draw_axes(axes, panel)
        handles |= {series.name: _draw_series(axes, series) for series in panel.series if series.points}
        if chart.is_stacked:
            axes.label_outer()
    right = 0.99
    if names:
        shown = [handles[name] for name in names], list(names.values())
        legend = figure.legend(*shown, loc="upper right", bbox_to_anchor=(right, top), labelspacing=0.7)
        right = legend.get_window_extent().x0 / figure.bbox.width
    figure.set_layout_engine("constrained", rect=(0.01, bottom, right - 0.01, top - bottom), wspace=0.06)

    for axes, panel in panels:
        if points := labels.labelled(panel):
            figure.draw_without_rendering()
            figure.set_layout_engine("none")
            labels.place(axes, points)
    return figure


def _framed(chart: Chart, height_in: float) -> tuple[Figure, float, float]:
    """A figure with its heading and caption, and the bottom and top of the `height_in` between them."""
    title, subtitle = _wrapped(chart.title, 72, 3), _wrapped(chart.subtitle, 115, 3)
    caption = _wrapped(chart.caption, 130, 5)
    title_in, subtitle_in, caption_in = (
        line_in * len(text.splitlines())
        for text, line_in in ((title, 0.24), (subtitle, 0.17), (caption, 0.155))
    )
    above, below = title_in + subtitle_in + 0.28, caption_in + 0.18
    total = above + height_in + below
    figure = Figure(figsize=(WIDTH_IN, total))
    FigureCanvasAgg(figure)
    figure.text(0.018, 1 - 0.14 / total, title, va="top", size=13, weight="bold")
    figure.text(0.018, 1 - (0.18 + title_in) / total, subtitle, va="top", color=MUTED)
    figure.text(0.018, 0.1 / total, caption, va="bottom", color=MUTED, size=8.5)
    return figure, below / total, 1 - above / total


def _draw_axes(axes: Axes, panel: Panel) -> None:
    x, y = panel.x, panel.y
    axes.set_xticks([at for at, _ in x.ticks], [name for _, name in x.ticks])
    axes.set_yticks([at for at, _ in y.ticks], [_wrapped(name, 38, 3) for _, name in y.ticks])
    axes.set(title=y.title, xlabel=x.title, xlim=(x.start, x.end), ylim=(y.start, y.end))


def _draw_series(axes: Axes, series: Series) -> Artist:
    """Returns the artist that the legend shows for the series."""
    colour, points = COLOURS[series.colour], series.points
    if series.marker == "box":
        for point in points:
            (left, right), (bottom, top) = point.x_range or (0, 0), point.y_range or (0, 0)
            axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, facecolor=colour))
        return Patch(facecolor=colour)

    whisker: Any = {"color": colour, "linewidth": 0.9, "alpha": 0.6}
    for point in points:
        if point.y_range:
            axes.vlines(point.x, *point.y_range, **whisker)
        if point.x_range:
            axes.hlines(point.y, *point.x_range, **whisker)
    shape, size = MARKERS[series.marker]
    look: Any = {"color": colour, "marker": shape, "markersize": size, "clip_on": not shape}
    (line,) = axes.plot(
        [point.x for point in points],
        [point.y for point in points],
        linestyle=series.line,
        linewidth=1.3,
        markerfacecolor="none" if series.marker == "ring" else colour,
        **look,
    )
    if hollow := [point for point in points if point.is_hollow]:
        axes.plot([p.x for p in hollow], [p.y for p in hollow], ls="none", markerfacecolor=SURFACE, **look)
    return line


def _wrapped(text: str, width: int, most_lines: int) -> str:
    return textwrap.fill(formats.text(text), width, max_lines=most_lines, placeholder=" …")
