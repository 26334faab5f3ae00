"""The look that all figures share, and text that never overlaps."""

import itertools
import math
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter
from matplotlib.transforms import Bbox

from plots import formats
from plots.marts import Marts, Row

INK, MUTED, FAINT, SURFACE = "#1c2430", "#5b6573", "#c9ced6", "#fcfcfb"
# The Okabe-Ito colours, less the yellow. Markers differ too, so that no reader depends on hue alone.
BLUE, ORANGE = "#0072b2", "#e69f00"
COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6b6b6b")
MARKERS = "os^Dv"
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
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e8ec",
    "font.size": 9.5,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "text.color": INK,
    "text.parse_math": False,  # A user's $ is a dollar sign.
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


def wrapped(text: str, width: int, most_lines: int = 3) -> str:
    return textwrap.fill(formats.text(text), width, max_lines=most_lines, placeholder=" …")


def canvas(title: str, subtitle: str, caption: str, height_in: float = 4.0) -> Figure:
    """An empty figure with `height_in` inches left for axes between its heading and its caption."""
    title, subtitle, caption = wrapped(title, 72), wrapped(subtitle, 115), wrapped(caption, 130, 5)
    title_in, subtitle_in, caption_in = (
        line_in * len(text.splitlines())
        for text, line_in in ((title, 0.24), (subtitle, 0.17), (caption, 0.155))
    )
    above, below = title_in + subtitle_in + 0.28, caption_in + 0.18
    total = above + height_in + below
    figure = Figure(figsize=(WIDTH_IN, total))
    FigureCanvasAgg(figure)
    figure.set_layout_engine("constrained", rect=(0.01, below / total, 0.98, height_in / total), wspace=0.06)
    figure.text(0.018, 1 - 0.14 / total, title, va="top", size=13, weight="bold")
    figure.text(0.018, 1 - (0.18 + title_in) / total, subtitle, va="top", color=MUTED)
    figure.text(0.018, 0.1 / total, caption, va="bottom", color=MUTED, size=8.5)
    return figure


def judged_by(marts: Marts) -> str:
    return f"Judge: {formats.judge(marts.experiment['judges'], marts.experiment['is_simulated'])}."


def episodes_each(rows: Sequence[Row]) -> str:
    fewest, most = min(row["episodes"] for row in rows), max(row["episodes"] for row in rows)
    return f"{'' if fewest == most else f'{fewest:,} to '}{formats.counted(most, 'episode')} per run."


def series_style(index: int) -> dict[str, Any]:
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 4.5,
    }


def error_bars(rows: Sequence[Row], column: str) -> list[list[float]]:
    return [
        [
            abs(row[f"{column}_ci_{side}"] - row[column]) if row[f"{column}_ci_{side}"] is not None else 0
            for row in rows
        ]
        for side in ("low", "high")
    ]


def percent() -> FuncFormatter:
    return FuncFormatter(lambda share, _: f"{100 * share:g}%")


def say_unavailable(axes: Axes, why: str = "n/a: not recorded") -> None:
    axes.text(0.5, 0.5, why, ha="center", color=MUTED, transform=axes.transAxes)
    axes.set(xticks=[], yticks=[])


def label_points(figure: Figure, axes: Axes, labels: Sequence[tuple[str, float, float]]) -> None:
    """Put each label at the nearest spot that is inside the axes and free. Call it last."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    room = axes.get_window_extent()
    points = axes.transData.transform([(x, y) for _, x, y in labels])
    taken = [Bbox([point - 9, point + 9]) for point in points]
    if legend := axes.get_legend():
        taken.append(legend.get_window_extent())
    drawn = (line for line in axes.lines if line.get_linestyle() != "None")
    curves = [line.get_transform().transform_path(line.get_path()) for line in drawn]
    for (text, x, y), point in zip(labels, points, strict=True):
        label = axes.annotate(
            text, (x, y), (0, 0), textcoords="offset points", size=8.5, ha="center", va="center"
        )
        label.set_path_effects([withStroke(linewidth=3, foreground=SURFACE)])
        for reach, degrees in itertools.product(range(15, 200, 12), (35, 145, -35, -145, 90, -90, 0, 180)):
            label.set_position(
                (2 * reach * math.cos(math.radians(degrees)), reach * math.sin(math.radians(degrees)))
            )
            box = label.get_window_extent().padded(2)
            is_free = not box.count_overlaps(taken) and not any(c.intersects_bbox(box, False) for c in curves)
            if is_free and room.contains(*box.min) and room.contains(*box.max):
                break
        taken.append(box)
        nearest = min(points, key=partial(math.dist, box.get_points().mean(axis=0)))
        if reach > 15 or (nearest != point).any():
            leader = {"arrowstyle": "-", "color": MUTED, "linewidth": 0.5, "shrinkA": 12, "shrinkB": 4}
            axes.annotate("", (x, y), label.get_position(), textcoords="offset points", arrowprops=leader)
