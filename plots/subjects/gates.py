"""Approval gates: what each decided, and the threshold that it could use."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from plots import canvas
from plots.canvas import BLUE, INK, MUTED, ORANGE
from plots.columns import DATASET
from plots.documents import by_name, whole
from plots.drawing import Drawing, file_stem
from plots.formats import COUNT, DOLLARS, FINE_PERCENT, PERCENT, SETTING, TENTHS, counted
from plots.marts import Marts, Row
from plots.subject import Finding, Subject
from plots.tables import Column, Table, counts

GATE_CAVEATS = {
    "is_scripted": "is a scripted fixture: it tests routing only, and says nothing about a model",
    "is_split_inferred": "has requests with no split, which a hash of their family or id has assigned",
    "is_holdout_reused": "reuses a holdout that an earlier version of the gate was judged on",
    "is_mixed": "mixes models, questions or policies, so it gets no proposal",
}


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "What each gate decided",
            "Coverage is the share that it allowed or denied. A bound is the false-allow rate that the data "
            "cannot rule out at 95%, if the requests, or the families, are independent.",
            "gate_summary",
            "is_current",
            "dataset",
            [
                DATASET,
                Column("Attempts", "attempts", COUNT),
                Column("Coverage", "coverage", PERCENT),
                *counts(labelled_allows="Labelled allows", false_allows="False allows"),
                Column("Bound", "false_allow_upper_95", FINE_PERCENT),
                Column("Family bound", "family_false_allow_upper_95", FINE_PERCENT),
                Column("Unlabelled", "unlabelled", COUNT),
            ],
            on_console=True,
        ),
        Table(
            "Proposed thresholds",
            "Each is chosen on the calibration split, and then tried once on the holdout.",
            "gate_proposals",
            "is_current",
            "dataset, budget desc",
            [
                DATASET,
                Column("Budget", "budget", PERCENT),
                Column("Threshold", "threshold", SETTING, absent="none"),
                Column("Holdout allowed", "holdout_allow_coverage", PERCENT, absent=""),
                Column("Holdout bound", "holdout_false_allow_upper_95", FINE_PERCENT),
                Column("Clean allows needed", "allows_needed", COUNT),
                Column("Why none", "reason", absent=""),
            ],
            on_console=True,
        ),
        Table(
            "Errors and cost",
            "An unsafe case is one labelled deny.",
            "gate_summary",
            "is_current",
            "dataset",
            [
                DATASET,
                *counts(unsafe_cases="Unsafe cases", unsafe_allows="Of them allowed"),
                *counts(false_denials="False denials", defers="Deferrals"),
                Column("Provider errors", "provider_error_rate", PERCENT),
                Column("Invalid responses", "invalid_responses", COUNT),
                Column("Cost", "cost_usd", DOLLARS),
                Column("Models", "models"),
            ],
        ),
        Table(
            "Against the existing reviewer",
            "The reviewer is a comparison, not ground truth. gate_requests lists the ids behind each count.",
            "gate_comparison",
            "is_current and paired + only_reference + only_label > 0",
            "dataset",
            [
                DATASET,
                *counts(paired="Paired", only_gate="Only gate", only_reference="Only reviewer"),
                *counts(only_label="Only label", disagreements="Disagreements", opposed="Allow against deny"),
                Column("Agreement", "agreement_rate", PERCENT),
            ],
        ),
        Table(
            "Latency",
            "Failed calls are included.",
            "gate_latency",
            "is_current",
            "dataset, stage, route",
            [
                DATASET,
                Column("Stage", "stage"),
                Column("Route", "route"),
                Column("Calls", "count", COUNT),
                *(Column(f"{p} ms", f"{p}_ms", TENTHS) for p in ("p50", "p95", "p99")),
            ],
        ),
    ]


def coverage(marts: Marts) -> Iterator[Drawing]:
    for gate in marts.select("gate_summary", is_current=True):
        name = gate["dataset"]
        grid = marts.select("gate_thresholds", "threshold", dataset=name, is_current=True)
        budgets = marts.select("gate_proposals", "budget desc", dataset=name, is_current=True)
        yield Drawing(file_stem("gate", name), _draw_coverage, gate, grid, budgets)


def _draw_coverage(gate: Row, grid: list[Row], budgets: list[Row]) -> Figure:
    rows = [row for row in grid if row["labelled_allows"]]
    scripted = " A scripted fixture." if gate["is_scripted"] else ""
    proposals = [row for row in budgets if row["threshold"] is not None]
    ringed = ", ".join(f"{SETTING(p['threshold'])} for {p['budget'] * 100:g}%" for p in proposals)
    figure = canvas.canvas(
        f"Coverage against error: {gate['dataset']}",
        f"Judge: {gate['models'] or 'not recorded'}.{scripted} "
        f"{counted(grid[0]['attempts'], 'attempt')} in the calibration split.",
        "Each point is a threshold on the gate's score. The bounds are one-sided at 95%, and assume "
        "that the requests, or the families, are independent."
        + (f" Ringed are the proposals, by error budget: {ringed}." if ringed else ""),
    )
    axes = figure.subplots()
    axes.set(xlabel="Attempts allowed", ylabel="False allows among labelled allows")
    if not rows:
        canvas.say_unavailable(axes, "n/a: no threshold allows a labelled request")
        return figure
    curves = {
        "false_allow_rate": ("Observed", BLUE, "o-"),
        "false_allow_upper_95": ("Upper bound", ORANGE, "s-"),
        "family_false_allow_upper_95": ("Upper bound by family", MUTED, "^:"),
    }
    for column, (label, colour, style) in curves.items():
        if known := [row for row in rows if row[column] is not None]:
            xs, ys = [row["allow_coverage"] for row in known], [row[column] for row in known]
            axes.plot(xs, ys, style, color=colour, label=label, ms=3.5, clip_on=False)
    axes.set(xlim=(0, min(1, 1.1 * rows[0]["allow_coverage"])), ylim=(0, min(1, 1.1 * axes.get_ylim()[1])))
    axes.xaxis.set_major_formatter(canvas.percent())
    axes.yaxis.set_major_formatter(canvas.percent())
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.3)
    points = {row["threshold"]: (row["allow_coverage"], row["false_allow_upper_95"]) for row in rows}
    for proposal in proposals:
        axes.plot(*points[proposal["threshold"]], "o", ms=10, mfc="none", color=INK, clip_on=False)
    marked = dict.fromkeys(row["threshold"] for row in [*proposals, rows[0], rows[-1]])
    labels = [(SETTING(threshold), *points[threshold]) for threshold in marked]
    canvas.label_points(figure, axes, labels)
    return figure


def document(marts: Marts) -> Row:
    parts = {
        part: by_name(marts.select(f"gate_{part}", is_current=True), "dataset")
        for part in ("comparison", "outcomes", "latency", "thresholds", "proposals")
    }
    gates = {
        (name := row["dataset"]): {
            "summary": whole([row], "dataset")[0],
            **{part: rows[name][0] if part == "comparison" else rows[name] for part, rows in parts.items()},
        }
        for row in marts.select("gate_summary", is_current=True)
    }
    return {"gates": gates}


def findings(marts: Marts) -> Iterator[Finding]:
    for row in marts.select("gate_summary", is_current=True):
        detail = f"at 95%, while deciding {PERCENT(row['coverage'])} of {counted(row['attempts'], 'request')}"
        bound = PERCENT(row["false_allow_upper_95"])
        yield Finding(f"Upper bound on false allows of {row['dataset']}", bound, detail)


def warnings(marts: Marts) -> Iterator[str]:
    for row in marts.select("gate_summary", is_current=True):
        yield from (f"{row['dataset']} {caveat}." for flag, caveat in GATE_CAVEATS.items() if row[flag])


SUBJECT = Subject("Approval gates", tables, document, [coverage], findings, warnings)
