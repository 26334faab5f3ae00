"""How far raters, people or models, agree."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from plots import canvas
from plots.canvas import BLUE, ORANGE
from plots.columns import DATASET
from plots.documents import by_name
from plots.drawing import Drawing, file_stem
from plots.formats import PERCENT, SCORE, counted
from plots.marts import ALL_RULES, Marts, Row
from plots.subject import Finding, Subject
from plots.tables import Column, Table, counts

MOST_PAIRS = 30
MOST_NAMED_RATERS = 6


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "Rater against rater",
            "Kappa is agreement beyond chance: 1 is perfect, and 0 is what guessing would give. "
            "Where grades are ordered, the weighted kappa counts a near miss as less than a far one.",
            "rater_agreement",
            "is_current",
            "dataset, criterion, rater_a, rater_b",
            [
                DATASET,
                Column("Criterion", "criterion"),
                Column("A", "rater_a"),
                Column("B", "rater_b"),
                *counts(items="Items", unpaired="Unpaired"),
                Column("Agreement", "agreement", PERCENT, has_interval=True),
                Column("Kappa", "cohens_kappa", SCORE, has_interval=True),
                Column("Weighted kappa", "weighted_kappa", SCORE, has_interval=True, absent=""),
                Column("Meets bar", "meets_bar"),
                Column("Note", "kappa_reason", absent=""),
            ],
            on_console=True,
        ),
        Table(
            "All raters together",
            "Krippendorff's alpha reads like kappa, over any number of raters, who may skip items.",
            "rater_panels",
            "is_current and raters > 2",
            "dataset, criterion",
            [
                DATASET,
                Column("Criterion", "criterion"),
                *counts(raters="Raters", items="Items", grades="Grades", unpaired="Graded once"),
                Column("Alpha", "krippendorff_alpha", SCORE),
                Column("Weighted alpha", "weighted_alpha", SCORE, absent=""),
                Column("Note", "alpha_reason", absent=""),
            ],
            on_console=True,
        ),
    ]


def agreement(marts: Marts) -> Iterator[Drawing]:
    for dataset in marts.select("datasets", kind="ratings", is_current=True):
        name, order = dataset["dataset"], "agreement, criterion, rater_a, rater_b"
        pairs = marts.select("rater_agreement", order, dataset=name, is_current=True)
        if rows := [row for row in pairs if row["items"]][:MOST_PAIRS]:
            simulated = marts.one("rubric_lines", dataset=name, is_current=True, is_simulated=True)
            title = name + ", with a simulated judge" * bool(simulated)
            yield Drawing(file_stem("ratings", name), _draw_agreement, title, rows, len(pairs))


def _draw_agreement(name: str, rows: list[Row], pairs: int) -> Figure:
    shown = (
        f"The {len(rows)} least agreed of {pairs:,} pairs"
        if len(rows) < pairs
        else counted(len(rows), "pair")
    )
    caption = (
        "Kappa is agreement beyond chance. It is undefined where both raters always give one same grade."
    )
    figure = canvas.canvas(f"Rater agreement: {name}", f"{shown} of raters.", caption, 1.0 + 0.5 * len(rows))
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
    return figure


def document(marts: Marts) -> Row:
    return {
        "ratings": by_name(marts.select("rater_agreement", is_current=True), "dataset"),
        "rater_panels": by_name(marts.select("rater_panels", is_current=True), "dataset"),
    }


def findings(marts: Marts) -> Iterator[Finding]:
    for panel in marts.select("rater_panels", is_current=True, criterion=ALL_RULES):
        name = panel["dataset"]
        if panel["raters"] > 2:
            subject = f"Krippendorff's alpha of {panel['raters']:,} raters on {name}"
            yield Finding(
                subject, SCORE(panel["krippendorff_alpha"]), f"on {counted(panel['items'], 'item')}"
            )
        if panel["raters"] <= MOST_NAMED_RATERS:
            for row in marts.select("rater_agreement", is_current=True, criterion=ALL_RULES, dataset=name):
                subject = f"Agreement of {row['rater_a']} and {row['rater_b']} on {name}"
                yield Finding(subject, PERCENT(row["agreement"]), f"kappa {SCORE(row['cohens_kappa'])}")


def warnings(marts: Marts) -> Iterator[str]:
    """In a crowd, each rater sees too few items to give every grade."""
    for panel in marts.select("rater_panels", is_current=True):
        if panel["raters"] <= MOST_NAMED_RATERS:
            scale = {"dataset": panel["dataset"], "criterion": panel["criterion"]}
            for row in marts.select("rater_agreement", is_current=True, **scale):
                yield from _lone_grades(row)


def _lone_grades(pair: Row) -> Iterator[str]:
    for own, other in (("a", "b"), ("b", "a")):
        if grades := pair[f"grades_only_{own}"]:
            raters = f"{pair[f'rater_{own}']} gives grades that {pair[f'rater_{other}']} never does"
            criterion = f" on {pair['criterion']}" * (pair["criterion"] != ALL_RULES)
            yield f"In {pair['dataset']}{criterion}, {raters}: {grades}."


SUBJECT = Subject("Rater agreement", tables, document, [agreement], findings, warnings)
