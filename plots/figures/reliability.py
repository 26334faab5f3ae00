"""Reliability diagrams: how often what a judge called p came true."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from plots import formats
from plots.figures import canvas
from plots.figures.canvas import FAINT, INK, Drawn
from plots.formats import SCORE, counted
from plots.marts import ALL_RULES, Marts, Row

MOST_CURVES = 20
SERIES_KEY = ("scope", "scope_name", "version", "judge", "rule_group")
CAPTION = "On the diagonal, a stated probability comes true exactly that often. ECE is the mean gap from it."


def calibration(marts: Marts) -> Drawn:
    rows = _scored(marts, **marts.pool)
    if rows:
        subtitle = f"{canvas.judged_by(marts)} {counted(rows[0]['n'], 'labelled check')}."
        yield "calibration", _by_group(marts, "Calibration of the judge", subtitle, rows, "All rules")


def datasets(marts: Marts) -> Drawn:
    baseline = marts.one("judge_usage", role="challenger", is_current=True).get("dataset")
    for dataset in marts.select("datasets", kind="predictions", is_current=True):
        name = dataset["dataset"]
        rows = _scored(marts, scope="dataset", scope_name=name, is_current=True)
        judges = [row for row in rows if row["rule_group"] == ALL_RULES]
        if len(judges) == 1 and name != baseline:
            subtitle = f"Judge: {_judge(judges[0])}. {counted(judges[0]['n'], 'labelled row')}."
            yield (
                canvas.file_stem("predictions", name),
                _by_group(marts, f"Calibration: {name}", subtitle, rows, "All rows"),
            )
        elif judges:
            curves = [(f"{_judge(row)}, n = {row['n']:,}", row) for row in judges]
            subtitle = f"{counted(len(judges), 'judge')} on {counted(judges[0]['checks'], 'row')}."
            if name == baseline:
                subtitle += " The sample is even over rules and labels, so ECE is not that of the runs."
                yield "baseline", _diagram(marts, "Judges on the same checks", subtitle, curves)
            else:
                yield (
                    canvas.file_stem("predictions", name),
                    _diagram(marts, f"Calibration: {name}", subtitle, curves),
                )


def _judge(row: Row) -> str:
    return formats.judge(row["judge"], row["is_simulated"])


def _scored(marts: Marts, **series: Any) -> list[Row]:
    """Series with a scored check: those over all rules first, then the largest."""
    order = f"rule_group != '{ALL_RULES}', n desc, rule_group, judge"
    return [row for row in marts.select("calibration_summary", order, **series) if row["n"]]


def _by_group(marts: Marts, title: str, subtitle: str, rows: Sequence[Row], everything: str) -> Figure:
    overall, *groups = rows
    curves = [(row["rule_text"] or row["rule_group"], row) for row in groups]
    return _diagram(marts, title, subtitle, curves, (everything, overall))


def _diagram(
    marts: Marts,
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
    labels = [
        f"{canvas.wrapped(name, 38, 4)}\nECE {formats.estimate(row, 'ece', SCORE)}" for name, row, _ in styled
    ]
    legend_in = sum(0.145 * len(label.splitlines()) + 0.09 for label in labels)

    figure = canvas.canvas(title, subtitle, caption, max(5.6, legend_in + 0.3))
    panels = figure.subplot_mosaic("ck;hk", height_ratios=[4, 1], width_ratios=[5, 3.2])
    chart, histogram, key = panels["c"], panels["h"], panels["k"]
    chart.plot([0, 1], [0, 1], color=FAINT, linewidth=1)
    lines = []
    for _, row, style in styled:
        bins = _filled_bins(marts, row)
        lines += chart.plot([b["mean_p"] for b in bins], [b["observed"] for b in bins], **style)
    for index, (_, row, style) in enumerate(counted_curves):
        for b in _filled_bins(marts, row):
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


def _filled_bins(marts: Marts, series: Row) -> list[Row]:
    bins = marts.select("calibration_bins", "bin", **{column: series[column] for column in SERIES_KEY})
    return [row for row in bins if row["count"]]
