"""One figure per approval gate, set of ratings and suite."""

from matplotlib.ticker import MaxNLocator

from plots.figures import canvas
from plots.figures.canvas import BLUE, FAINT, INK, MUTED, ORANGE, Drawn
from plots.formats import SETTING, counted
from plots.marts import Marts

MOST_PAIRS = 30
MOST_RUNS = 60


def coverage(marts: Marts) -> Drawn:
    for gate in marts.select("gate_summary", is_current=True):
        name = gate["dataset"]
        grid = marts.select("gate_thresholds", "threshold", dataset=name, is_current=True)
        rows = [row for row in grid if row["labelled_allows"]]
        scripted = " A scripted fixture." if gate["is_scripted"] else ""
        budgets = marts.select("gate_proposals", "budget desc", dataset=name, is_current=True)
        proposals = [row for row in budgets if row["threshold"] is not None]
        ringed = ", ".join(f"{SETTING(p['threshold'])} for {p['budget'] * 100:g}%" for p in proposals)
        figure = canvas.canvas(
            f"Coverage against error: {name}",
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
            yield canvas.file_stem("gate", name), figure
            continue
        curves = {
            "false_allow_rate": ("Observed", BLUE, "o-"),
            "false_allow_upper_95": ("Upper bound", ORANGE, "s-"),
            "family_false_allow_upper_95": ("Upper bound by family", MUTED, "^:"),
        }
        for column, (label, colour, style) in curves.items():
            if known := [row for row in rows if row[column] is not None]:
                xs, ys = [row["allow_coverage"] for row in known], [row[column] for row in known]
                axes.plot(xs, ys, style, color=colour, label=label, ms=3.5, clip_on=False)
        axes.set(
            xlim=(0, min(1, 1.1 * rows[0]["allow_coverage"])), ylim=(0, min(1, 1.1 * axes.get_ylim()[1]))
        )
        axes.xaxis.set_major_formatter(canvas.percent())
        axes.yaxis.set_major_formatter(canvas.percent())
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.3)
        points = {row["threshold"]: (row["allow_coverage"], row["false_allow_upper_95"]) for row in rows}
        for proposal in proposals:
            axes.plot(*points[proposal["threshold"]], "o", ms=10, mfc="none", color=INK, clip_on=False)
        marked = dict.fromkeys(row["threshold"] for row in [*proposals, rows[0], rows[-1]])
        labels = [(SETTING(threshold), *points[threshold]) for threshold in marked]
        canvas.label_points(figure, axes, labels)
        yield canvas.file_stem("gate", name), figure


def agreement(marts: Marts) -> Drawn:
    for dataset in marts.select("datasets", kind="ratings", is_current=True):
        name = dataset["dataset"]
        pairs = marts.select(
            "rater_agreement", "agreement, criterion, rater_a, rater_b", dataset=name, is_current=True
        )
        rows = [row for row in pairs if row["items"]][:MOST_PAIRS]
        if not rows:
            continue
        shown = (
            f"The {len(rows)} least agreed of {len(pairs):,} pairs"
            if len(rows) < len(pairs)
            else counted(len(rows), "pair")
        )
        caption = (
            "Kappa is agreement beyond chance. It is undefined where both raters always give one same grade."
        )
        figure = canvas.canvas(
            f"Rater agreement: {name}", f"{shown} of raters.", caption, 1.0 + 0.5 * len(rows)
        )
        axes = figure.subplots()
        axes.plot(
            [row["agreement"] for row in rows],
            range(len(rows)),
            "o",
            color=BLUE,
            label="Agreement",
            clip_on=False,
        )
        kappas = [
            (row["cohens_kappa"], place) for place, row in enumerate(rows) if row["cohens_kappa"] is not None
        ]
        axes.plot(
            [k for k, _ in kappas],
            [y for _, y in kappas],
            "D",
            color=ORANGE,
            ms=4,
            label="Kappa",
            clip_on=False,
        )
        labels = [
            canvas.wrapped(f"{row['rater_a']} and {row['rater_b']}", 40, 2)
            + "\n"
            + canvas.wrapped(
                f"n = {row['items']:,}" + f", {row['criterion']}" * (row["criterion"] != "(all)"), 40, 1
            )
            for row in rows
        ]
        axes.set_yticks(range(len(rows)), labels, size=8.5)
        axes.set(xlim=(min(0, axes.get_xlim()[0]), 1), ylim=(len(rows) - 0.5, -0.5))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0.3)
        yield canvas.file_stem("ratings", name), figure


def suites(marts: Marts) -> Drawn:
    for newest in marts.select("suite_history", is_current=True):
        name = newest["suite"]
        history = marts.select("suite_history", "observed_at, version", suite=name)
        alike = ("dataset_hash", "model")
        rows = [row for row in history if all(row[key] == newest[key] for key in alike)][-MOST_RUNS:]
        figure = canvas.canvas(
            f"Suite history: {name}",
            f"Model: {newest['model'] or 'not recorded'}. {counted(len(rows), 'run')}, oldest first.",
            "Only runs with the newest run's dataset hash and model are shown.",
            3.0,
        )
        axes = figure.subplots()
        places, stacked = range(len(rows)), [0] * len(rows)
        for status, colour in {"failed": ORANGE, "passed": BLUE, "skipped": FAINT}.items():
            axes.bar(
                places, [row[status] for row in rows], 0.7, bottom=stacked, color=colour, label=status.title()
            )
            stacked = [below + row[status] for below, row in zip(stacked, rows, strict=True)]
        ticks = places[:: 1 + len(rows) // 16]
        axes.set_xticks(ticks, [str(rows[place]["version"]) for place in ticks])
        axes.set(
            xlabel="Run",
            ylabel="Cases",
            xlim=(-0.7, max(len(rows), 6) - 0.3),
            ylim=(0, max(*stacked, 1) * 1.05),
        )
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.3)
        yield canvas.file_stem("suite", name), figure
