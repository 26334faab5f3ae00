"""How often what a judge called p came true, as a diagram and as JSON, for runs and datasets alike."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from plots import canvas, formats
from plots.canvas import FAINT, INK
from plots.documents import pick, zeroed
from plots.formats import (
    SCORE,
)
from plots.marts import ALL_RULES, Marts, Row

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


def document(marts: Marts, groups_key: str = "by_checker", **series: Any) -> Row:
    bins = defaultdict(list)
    for row in marts.select("calibration_bins", "bin", **series):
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
    for row in marts.select("calibration_bins", "bin", **series):
        if row["count"]:
            bins[row["judge"], row["rule_group"]].append(row)
    order = f"rule_group != '{ALL_RULES}', n desc, rule_group, judge"
    rows = marts.select("calibration_summary", order, **series)
    return [row | {"bins": bins[row["judge"], row["rule_group"]]} for row in rows if row["n"]]


def by_group(title: str, subtitle: str, rows: Sequence[Row], everything: str) -> Figure:
    overall, *groups = rows
    curves = [(row["rule_text"] or row["rule_group"], row) for row in groups]
    return diagram(title, subtitle, curves, (everything, overall))


def diagram(
    title: str,
    subtitle: str,
    curves: Sequence[tuple[str, Row]],
    pooled: tuple[str, Row] | None = None,
) -> Figure:
    caption = CAPTION + (
        f" The {MOST_CURVES} largest of {len(curves):,} are shown." if len(curves) > MOST_CURVES else ""
    )
    styled = [
        (*curve, canvas.series_style(index) | {"linewidth": 1.2})
        for index, curve in enumerate(curves[:MOST_CURVES])
    ]
    counted_curves = styled
    if pooled:
        counted_curves = [
            (*pooled, {"color": INK, "linestyle": "--", "marker": "o", "markersize": 3.5, "zorder": 5})
        ]
        styled = counted_curves + styled
    if any(row["is_partly_labelled"] for _, row, _ in styled):
        caption += " The counts are of labels. Each curve and ECE is weighted, as an estimate for all checks."
    if any(row["model_labelled"] and not row["is_partly_labelled"] for _, row, _ in styled):
        caption += " Some checks are model-labelled: there it shows agreement with that model."
    labels = [
        f"{canvas.wrapped(name, 38, 4)}\nECE {formats.estimate(row, ece_column(row), SCORE)}"
        for name, row, _ in styled
    ]
    legend_in = sum(0.145 * len(label.splitlines()) + 0.09 for label in labels)

    figure = canvas.canvas(title, subtitle, caption, max(5.6, legend_in + 0.3))
    panels = figure.subplot_mosaic("ck;hk", height_ratios=[4, 1], width_ratios=[5, 3.2])
    chart, histogram, key = panels["c"], panels["h"], panels["k"]
    chart.plot([0, 1], [0, 1], color=FAINT, linewidth=1)
    lines = []
    for _, row, style in styled:
        kind = "weighted_" if row["is_partly_labelled"] else ""
        lines += chart.plot(
            *([b[kind + axis] for b in row["bins"]] for axis in ("mean_p", "observed")), **style
        )
    for index, (_, row, style) in enumerate(counted_curves):
        for b in row["bins"]:
            width = 0.9 * (b["hi"] - b["lo"]) / len(counted_curves)
            left = b["lo"] + 0.05 * (b["hi"] - b["lo"]) + index * width
            histogram.bar(left, b["count"], width, align="edge", color=FAINT if pooled else style["color"])

    chart.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), ylabel="Share that came true", xticklabels=[])
    histogram.set(xlim=chart.get_xlim(), xlabel="Stated probability", ylabel="Count (log)", yscale="log")
    decades = len(str(int(histogram.get_ylim()[1])))
    ticks = [10**power for power in range(0, decades + 1, 1 + decades // 3)]
    histogram.set_yticks(ticks, map(formats.COUNT, ticks))
    histogram.set_ylim(0.5, 10**decades)
    histogram.yaxis.set_minor_locator(NullLocator())
    key.set_axis_off()
    key.legend(lines, labels, loc="upper left", borderaxespad=0, labelspacing=0.7).set_in_layout(False)
    return figure
