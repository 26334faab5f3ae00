"""Every figure that the marts have data for."""

import io
import warnings
from collections.abc import Iterator

import matplotlib
from matplotlib.figure import Figure

from plots.figures import gates, reliability, shield, thresholds
from plots.figures.canvas import STYLE
from plots.marts import Marts

# The names that a report may have drawn, as patterns.
NAMES = (
    "before_after",
    "tradeoff",
    "replay",
    "floor",
    "calibration",
    "baseline",
    "predictions_*",
    "gate_*",
    "ratings_*",
    "suite_*",
)


def figures(marts: Marts) -> Iterator[tuple[str, Figure]]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        for draw in (
            shield.before_after,
            thresholds.tradeoff,
            thresholds.replay,
            shield.floor,
            reliability.calibration,
            reliability.datasets,
            gates.coverage,
            gates.agreement,
            gates.suites,
        ):
            yield from draw(marts)


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", metadata={"Software": None})
    return buffer.getvalue()
