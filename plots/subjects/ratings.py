"""How far raters, people or models, agree."""

from collections.abc import Iterator
from textwrap import shorten

from shieldmart.plots import charts
from shieldmart.plots.charts import Chart, Panel, Point, Series, file_stem, interval, numbers
from shieldmart.plots.links import Link, link
from shieldmart.plots.privacy import LEFT_OUT
from shieldmart.plots.sections import Finding, Section, Topic, Verdict, how_sure
from shieldmart.plots.subjects import evidence
from shieldmart.plots.tables import Column, Table, counts, rare_counts, varies, where
from shieldmart.reading.documents import by_subject, explained
from shieldmart.reading.formats import PERCENT, SCORE, Words
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.words import counted, named

MOST_PAIRS = 30
MOST_FINDINGS = 3
MOST_NAMED_RATERS = 6
BAR = (
    "The settings rater_min_agreement and rater_min_items set the bar. "
    "It applies to the agreement that was seen, and not to its interval."
)
CRITERION = Column("Criterion", "criterion", shown_if=varies)
NO_KAPPA = Words(
    no_shared_item="no item was graded by both", one_grade="both raters always give the same single grade"
)
NO_ALPHA = Words(
    no_shared_item="no item was graded twice", one_grade="all raters always give the same single grade"
)


def agreement(topic: Topic) -> Section:
    pairs = topic.marts.select("rater_agreement", "agreement, criterion, rater_a, rater_b", **topic.dataset)
    compared = [row for row in pairs if row["items"]]
    panels = topic.marts.select("rater_panels", **topic.dataset)
    # In a crowd, each rater sees too few items to give every grade.
    few = {panel["criterion"] for panel in panels if panel["raters"] <= MOST_NAMED_RATERS}
    lone_grades = [warning for row in pairs if row["criterion"] in few for warning in _lone_grades(row)]
    return Section(
        "Do the raters agree?",
        verdict=_verdict(compared),
        findings=[*_together(panels), *map(_finding, compared[:MOST_FINDINGS])],
        small_print=[
            BAR,
            *(["The pairs of raters that agree least are shown."] if len(compared) > MOST_FINDINGS else []),
        ],
        warnings=[*evidence.doubts(topic, "min_agreement"), *lone_grades],
        charts=[_chart(topic, compared)] if compared else (),
        tables=_tables(topic),
    )


def disagreements(row: Row, one: str, other: str) -> Link:
    return link("disagreements", name=row["subject"], criterion=row["criterion"], one=one, other=other)


def _differences(pair: Row) -> Link:
    return disagreements(pair, pair["rater_a"], pair["rater_b"])


def _verdict(pairs: list[Row]) -> Verdict:
    if not pairs:
        return Verdict("unsure", "No two raters graded the same item.")
    short = [row for row in pairs if not row["meets_bar"]]
    if not short:
        return Verdict("yes", "The raters meet the bar for agreement.")
    if not any(row["has_enough_items"] for row in short):
        return Verdict("unsure", "The raters share too few items to prove that they agree.")
    some = f"{len(short):,} of {counted(len(pairs), 'pair')} of raters"
    return Verdict("no", f"The bar for agreement is missed by {some}.")


def _together(panels: list[Row]) -> Iterator[Finding]:
    for row in panels:
        if row["criterion"] == ALL_RULES and row["raters"] > 2:
            subject = f"Krippendorff's alpha of {row['raters']:,} raters"
            yield Finding(subject, SCORE(row["krippendorff_alpha"]), f"On {counted(row['items'], 'item')}.")


def _finding(row: Row) -> Finding:
    sure = how_sure(row, "agreement", PERCENT)
    detail = f"On {counted(row['items'], 'item')}. {sure} Kappa: {SCORE(row['cohens_kappa'])}."
    return Finding(
        f"Agreement of {_names(row)}",
        PERCENT(row["agreement"]),
        detail,
        is_bad=not row["meets_bar"],
        link=_differences(row),
    )


def _names(row: Row) -> str:
    criterion = "" if row["criterion"] == ALL_RULES else f", on {row['criterion']}"
    return f"{row['rater_a']} and {row['rater_b']}{criterion}"


def _chart(topic: Topic, pairs: list[Row]) -> Chart:
    shown = pairs[:MOST_PAIRS]

    def points(column: str, nudge: float) -> list[Point]:
        known = ((y, row) for y, row in enumerate(shown) if row[column] is not None)
        return [Point(row[column], y + nudge, interval(row, column)) for y, row in known]

    series = [
        Series("Agreement", points("agreement", 0)),
        Series("Kappa", points("cohens_kappa", 0.15), "orange", "diamond"),
    ]
    reach = [x for point in series[1].points for x in point.x_range or [point.x]]
    names = [shorten(_names(row), 100, placeholder=" …") for row in shown]
    simulated = topic.marts.one("rubric_lines", **topic.dataset, is_simulated=True)
    some = f"The {len(shown)} least agreed of " if len(shown) < len(pairs) else ""
    return Chart(
        file_stem("ratings", topic.name),
        f"Rater agreement: {topic.name}{', with a simulated judge' * bool(simulated)}",
        f"{some}{counted(len(pairs), 'pair')} of raters.",
        "Kappa is agreement beyond chance. It is undefined where both raters always give the same single "
        "grade. Bars are 95% intervals.",
        [Panel(numbers("", [1, *reach]), charts.rows(names), series)],
    )


def _tables(topic: Topic) -> list[Table]:
    return [
        Table(
            "Rater against rater",
            "Where grades are ordered, the weighted kappa counts a near miss as less than a far one.",
            "rater_agreement",
            where(**topic.dataset),
            "criterion, rater_a, rater_b",
            [
                Column("A", "rater_a"),
                Column("B", "rater_b"),
                CRITERION,
                *counts(items="Items"),
                *rare_counts(unpaired="Unpaired"),
                Column(
                    "Agreement",
                    "agreement",
                    PERCENT,
                    has_interval=True,
                    link=_differences,
                    link_reads=["subject"],
                ),
                Column("Kappa", "cohens_kappa", SCORE, has_interval=True),
                Column("Weighted kappa", "weighted_kappa", SCORE, has_interval=True, absent=""),
                Column("Meets bar", "meets_bar"),
                Column("Note", "kappa_obstacle", NO_KAPPA, absent=""),
            ],
        ),
        Table(
            "All raters together",
            "A rater may skip items.",
            "rater_panels",
            where("raters > 2", **topic.dataset),
            "criterion",
            [
                Column("Criterion", "criterion"),
                *counts(raters="Raters", items="Items", grades="Grades", unpaired="Graded once"),
                Column("Krippendorff's alpha", "krippendorff_alpha", SCORE),
                Column("Weighted alpha", "weighted_alpha", SCORE, absent=""),
                Column("Note", "alpha_obstacle", NO_ALPHA, absent=""),
            ],
        ),
    ]


def _lone_grades(pair: Row) -> Iterator[str]:
    for own, other in (("a", "b"), ("b", "a")):
        if grades := pair[f"grades_only_{own}"]:
            raters = f"{pair[f'rater_{own}']} gives grades that {pair[f'rater_{other}']} never does"
            criterion = f" on {pair['criterion']}" * (pair["criterion"] != ALL_RULES)
            which = "" if grades == LEFT_OUT else f": {grades}"
            yield f"In {named(pair['subject'])}{criterion}, {raters}{which}."


def document(marts: Marts) -> Row:
    pairs, panels = (marts.select(mart, is_current=True) for mart in ("rater_agreement", "rater_panels"))
    return {
        "ratings": by_subject(explained(pairs, "kappa_reason", "kappa_obstacle", NO_KAPPA)),
        "rater_panels": by_subject(explained(panels, "alpha_reason", "alpha_obstacle", NO_ALPHA)),
    }
