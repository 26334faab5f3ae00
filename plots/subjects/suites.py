"""Golden sets: the newest run of each, and its history."""

from collections.abc import Iterator

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from plots import canvas
from plots.canvas import BLUE, FAINT, ORANGE
from plots.documents import by_name, whole
from plots.drawing import Drawing, file_stem
from plots.formats import COUNT, PERCENT, TENTHS, counted
from plots.marts import Marts, Row
from plots.subject import Finding, Subject
from plots.tables import Column, Table, counts

SUITE = Column("Suite", "suite")
MOST_RUNS = 60


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "The newest run of each suite",
            "Failures are failed offline cases, live types under their bar, and time budgets breached.",
            "suite_history",
            "is_current",
            "suite",
            [
                SUITE,
                Column("Commit", "commit_id"),
                *counts(passed="Passed", failed="Failed", skipped="Skipped", failures="Failures"),
                Column("Change in passed", "passed_change", COUNT),
                Column("p50 ms", "p50_ms", TENTHS),
                Column("p95 ms", "p95_ms", TENTHS),
                Column("Held", "is_held"),
            ],
            on_console=True,
        ),
        Table(
            "By type of case",
            "Live cases pass by rate; every offline case must pass.",
            "suite_scores",
            "is_current",
            "suite, type",
            [
                SUITE,
                Column("Type", "type"),
                *counts(passed="Passed", total="Of", skipped="Skipped"),
                Column("Live pass rate", "live_pass_rate", PERCENT, absent=""),
                Column("Under its bar", "is_under_bar", absent=""),
            ],
        ),
    ]


def history(marts: Marts) -> Iterator[Drawing]:
    for newest in marts.select("suite_history", is_current=True):
        runs = marts.select("suite_history", "observed_at, version", suite=newest["suite"])
        alike = [run for run in runs if all(run[key] == newest[key] for key in ("dataset_hash", "model"))]
        yield Drawing(file_stem("suite", newest["suite"]), _draw_history, newest, alike[-MOST_RUNS:])


def _draw_history(newest: Row, rows: list[Row]) -> Figure:
    figure = canvas.canvas(
        f"Suite history: {newest['suite']}",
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
    return figure


def document(marts: Marts) -> Row:
    scores, cases = (
        by_name(marts.select(f"suite_{part}", is_current=True), "suite") for part in ("scores", "cases")
    )
    suites = {
        (name := row["suite"]): {
            "newest": whole([row], "suite")[0],
            "scores": scores[name],
            "cases": cases[name],
            "history": whole(marts.select("suite_history", "observed_at, version", suite=name), "suite"),
        }
        for row in marts.select("suite_history", is_current=True)
    }
    return {"suites": suites}


def findings(marts: Marts) -> Iterator[Finding]:
    for row in marts.select("suite_history", is_current=True):
        detail = "its bars hold" if row["is_held"] else "a bar is broken"
        yield Finding(f"Suite {row['suite']}", f"{COUNT(row['passed'])}/{COUNT(row['total'])} passed", detail)


def warnings(marts: Marts) -> Iterator[str]:
    for row in marts.select("suite_history", is_current=True):
        if row["failures"]:
            yield f"The suite {row['suite']} is broken, with {counted(row['failures'], 'failure')}."


SUBJECT = Subject("Suites", tables, document, [history], findings, warnings)
