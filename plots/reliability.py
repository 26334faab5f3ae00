"""How often what a judge called p came true, as a diagram and as JSON, for runs and datasets alike."""

import math
from collections import defaultdict
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from shieldmart.plots.charts import Axis, Chart, Panel, Point, Series, heights, shares, style
from shieldmart.reading import formats
from shieldmart.reading.documents import pick, zeroed
from shieldmart.reading.formats import SCORE
from shieldmart.reading.marts import ALL_RULES, Marts, Row

MOST_CURVES = 20
CAPTION = "On the diagonal, a stated probability comes true exactly that often. ECE is the mean gap from it."
SCORES = ("ece", "brier", "accuracy_at_0_5")
RELIABILITY = (
    "n positives ece weighted_ece is_partly_labelled brier mce log_loss brier_skill unanswered unlabelled "
    "model_labelled"
)


def ece_column(row: Row) -> str:
    """Labels are seldom drawn evenly, so where they are partial their own ECE would mislead."""
    return "weighted_ece" if row["is_partly_labelled"] else "ece"


def _bins(marts: Marts, subject: str | None, **series: Any) -> list[Row]:
    return marts.select("calibration_bins", "bin", scope_name=subject, **series)


def document(marts: Marts, groups_key: str = "by_checker", **series: Any) -> Row:
    bins = defaultdict(list)
    for row in _bins(marts, **series):
        bins[row["rule_group"]].append(pick(row, "lo hi count mean_p observed"))
    rows = {row["rule_group"]: row for row in marts.select("calibration_summary", "rule_group", **series)}

    def reliability(row: Row) -> Row:
        return pick(row, RELIABILITY) | zeroed(row, SCORES) | {"bins": bins[row["rule_group"]]}

    if ALL_RULES not in rows:  # With no checks there is no row, yet the consoles expect the whole shape.
        count = marts.build["calibration_bins"]
        empty = {"count": 0, "mean_p": None, "observed": None}
        bins[ALL_RULES] = [{"lo": b / count, "hi": (b + 1) / count, **empty} for b in range(count)]
        rows[ALL_RULES] = {"rule_group": ALL_RULES, "n": 0, "positives": 0}
    overall = reliability(rows.pop(ALL_RULES))
    groups = {name: reliability(row) | pick(row, "label_source") for name, row in rows.items() if row["n"]}
    return {"overall": overall, groups_key: groups}


def scored_series(marts: Marts, **series: Any) -> list[Row]:
    """Series with a scored check, with their filled `bins`. Those over all rules lead, then the largest."""
    bins = defaultdict(list)
    for row in _bins(marts, **series):
        if row["count"]:
            bins[row["judge"], row["rule_group"]].append(row)
    order = f"rule_group != '{ALL_RULES}', n desc, rule_group, judge"
    rows = marts.select("calibration_summary", order, **series)
    return [row | {"bins": bins[row["judge"], row["rule_group"]]} for row in rows if row["n"]]


def diagram(
    name: str, title: str, subtitle: str, curves: Sequence[tuple[str, Row]], is_pooled: bool
) -> Chart:
    """If it `is_pooled`, the first curve is that of all the others together."""
    caption = CAPTION
    if len(curves) > MOST_CURVES:
        caption += f" The {MOST_CURVES} largest of {len(curves):,} are shown."
    curves = curves[:MOST_CURVES]
    if any(row["is_partly_labelled"] for _, row in curves):
        caption += " The counts are of labels. Each curve and ECE is weighted, as an estimate for all checks."
    if any(row["model_labelled"] and not row["is_partly_labelled"] for _, row in curves):
        caption += " Some checks are model-labelled: there it shows agreement with that model."

    lines = [Series("", [Point(0, 0), Point(1, 1)], "faint", "none", "solid")]
    for index, (label, row) in enumerate(curves):
        kind = "weighted_" if row["is_partly_labelled"] else ""
        # A bin that holds only a model's labels has no weighted figures.
        bins = [b for b in row["bins"] if b[f"{kind}mean_p"] is not None]
        points = [Point(b[f"{kind}mean_p"], b[f"{kind}observed"]) for b in bins]
        look = (
            ("ink", "circle", "dashed") if is_pooled and not index else (*style(index - is_pooled), "solid")
        )
        ece = formats.estimate(row, ece_column(row), SCORE)
        lines.append(Series(f"{shorten(label, 130, placeholder=' …')}: ECE {ece}", points, *look))

    stated = shares("Stated probability")
    counted = [(lines[1 + index].colour, row) for index, (_, row) in enumerate(curves)]
    histogram = _histogram(stated, [("faint", curves[0][1])] if is_pooled else counted)
    panels = [Panel(stated, shares("Share that came true"), lines), histogram]
    return Chart(name, title, subtitle, caption, panels, is_stacked=True)


def _histogram(stated: Axis, counted: Sequence[tuple[str, Row]]) -> Panel:
    """Most scores are near 0 or 1, so the scale is logarithmic."""
    bars, floor = [], -0.3
    for index, (colour, row) in enumerate(counted):
        boxes = []
        for b in row["bins"]:
            width, top = 0.9 * (b["hi"] - b["lo"]) / len(counted), math.log10(b["count"])
            left = b["lo"] + 0.05 * (b["hi"] - b["lo"]) + index * width
            boxes.append(Point(left, top, (left, left + width), (floor, top)))
        bars.append(Series("", boxes, colour, "box"))
    decades = math.floor(max(heights(bars))) + 1
    ticks = [(power, formats.COUNT(10**power)) for power in range(0, decades + 1, 1 + decades // 3)]
    return Panel(stated, Axis("Count, on a log scale", floor, decades, ticks), bars)
