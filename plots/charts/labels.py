"""Names the points of a chart, so that no name lies on another."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox

from shieldmart.plots.charts import Panel, Point

# Shares of a panel on a phone.
CHARACTER_WIDTH, LINE_HEIGHT = 0.025, 0.08


def labelled(panel: Panel) -> list[Point]:
    return [point for series in panel.series for point in series.points if point.label]


def uncrowded(panel: Panel) -> list[Point]:
    """The page's charts have no one width, so they keep the labels that fit on the narrowest."""
    kept: dict[Point, Bbox] = {}
    for point in labelled(panel):
        x, y = panel.x.share(point.x), panel.y.share(point.y)
        width = CHARACTER_WIDTH * (len(point.label) + 1)
        box = Bbox.from_bounds(x - width if x > 0.5 else x, y, width, LINE_HEIGHT)
        if not box.count_overlaps(list(kept.values())):
            kept[point] = box
    return list(kept)


def place(axes: Axes, points: Sequence[Point]) -> None:
    """Puts each label at the nearest spot that is inside the axes and free. The layout must be final."""
    room = axes.get_window_extent()
    spots = axes.transData.transform([(point.x, point.y) for point in points])
    taken = [Bbox([spot - 9, spot + 9]) for spot in spots]
    drawn = (line for line in axes.lines if line.get_linestyle() != "None")
    curves = [line.get_transform().transform_path(line.get_path()) for line in drawn]
    for point, spot in zip(points, spots, strict=True):
        at = point.x, point.y
        label = axes.annotate(
            point.label, at, (0, 0), textcoords="offset points", size=8.5, ha="center", va="center"
        )
        label.set_path_effects([withStroke(linewidth=3, foreground=axes.get_facecolor())])
        for reach, degrees in itertools.product(range(15, 200, 12), (35, 145, -35, -145, 90, -90, 0, 180)):
            label.set_position(
                (2 * reach * math.cos(math.radians(degrees)), reach * math.sin(math.radians(degrees)))
            )
            box = label.get_window_extent().padded(2)
            is_free = not box.count_overlaps(taken) and not any(c.intersects_bbox(box, False) for c in curves)
            if is_free and room.contains(*box.min) and room.contains(*box.max):
                break
        taken.append(box)
        nearest = min(spots, key=partial(math.dist, box.get_points().mean(axis=0)))
        if reach > 15 or (nearest != spot).any():
            leader = {"arrowstyle": "-", "color": "grey", "linewidth": 0.5, "shrinkA": 12, "shrinkB": 4}
            axes.annotate("", at, label.get_position(), textcoords="offset points", arrowprops=leader)
