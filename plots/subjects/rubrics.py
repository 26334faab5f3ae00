"""Texts that a model graded by a rubric, and which of its lines a person has validated."""

from collections.abc import Iterator

from shieldmart.plots.columns import JUDGE
from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.subjects import evidence
from shieldmart.plots.subjects.ratings import disagreements
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading import formats
from shieldmart.reading.documents import by_subject
from shieldmart.reading.formats import COUNT, PERCENT, SCORE
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.cautions import untrusted_lines
from shieldmart.verdicts.remedies import Step
from shieldmart.words import counted, named

OBSTACLES = {
    "no_person": "no person has graded it",
    "too_few_items": "a person must grade {items_needed} items",
    "disagrees": "the judge agrees with a person too seldom",
    "misses_failures": "the judge passes at least half of the texts that a person fails",
}


def reason(line: Row) -> str | None:
    return OBSTACLES[line["obstacle"]].format(**line) if line.get("obstacle") else None


LINE = Column("Line", "criterion")
AGREEMENT = Column(
    "Agrees with a person",
    "agreement",
    PERCENT,
    has_interval=True,
    link=lambda row: row["person"] and disagreements(row, row["judge"], row["person"]),
    link_reads=("subject", "judge", "person"),
)
LINES = (
    LINE,
    JUDGE,
    Column("Graded", "graded", COUNT),
    Column("Pass", "pass_rate", PERCENT, has_interval=True),
    AGREEMENT,
    Column("Trusted", "is_trusted", is_bad=lambda is_trusted: not is_trusted),
    Column("Why not", "obstacle", absent="", words=reason),
)
NOTE = (
    "The judge gives the pass rate. A line is trusted once the judge agrees with a person often enough to "
    "meet the bar. Until then, the check command ignores the line."
)


def lines(topic: Topic) -> Section:
    question = "Which lines of the rubric can be trusted?"
    if not (rows := topic.marts.select("rubric_lines", "judge, criterion", **topic.dataset)):
        return Section(question)
    trusted = sum(row["is_trusted"] for row in rows)
    words = f"The judge is trusted on {trusted} of {counted(len(rows), 'rubric line')}."
    here, order = where(**topic.dataset), "criterion, judge"
    against_a_person = Table(
        "The judge against a person",
        "Where nearly every text passes, a judge can agree often and still miss the failures.",
        "rubric_lines",
        f"{here} and person is not null",
        order,
        [
            LINE,
            JUDGE,
            Column("Person", "person"),
            Column("Both graded", "shared_items", COUNT),
            AGREEMENT,
            Column("Kappa", "cohens_kappa", SCORE),
            Column("The person failed", "person_failures", COUNT),
            Column("Of them, the judge passed", "missed_failures", COUNT),
        ],
    )
    return Section(
        question,
        verdict=Verdict("yes" if trusted == len(rows) else "unsure", words),
        is_simulated=any(row["is_simulated"] for row in rows),
        steps=[Step("Grade some texts yourself", topic.marts.workspace.command("label", topic.name))]
        * (trusted < len(rows)),
        warnings=[
            *untrusted_lines(rows),
            *_weak_trust(rows),
            *evidence.doubts(topic, "min_pass_rate"),
        ],
        tables=[
            Table(
                "Each line of the rubric",
                NOTE,
                "rubric_lines",
                here,
                order,
                LINES,
                is_open=True,
                on_console=True,
            ),
            against_a_person,
        ],
    )


def _judge(lines: list[Row]) -> str:
    return formats.judge(lines[0]["judge"], lines[0]["is_simulated"])


def _weak_trust(lines: list[Row]) -> Iterator[str]:
    name, judge = named(lines[0]["subject"]), _judge(lines)
    if lines[0]["is_simulated"]:
        yield f"The grades of {name} are by {judge}."
    for row in (row for row in lines if row["is_trusted"]):
        bar = f"In {name}, {judge} meets the bar on {row['criterion']}, but"
        if row["finds_failures"] is None:
            yield f"{bar} {row['person']} failed no text, so nothing shows that it can find a failure."


def document(marts: Marts) -> Row:
    rows = (row | {"reason": reason(row)} for row in marts.select("rubric_lines", is_current=True))
    return {"rubrics": by_subject(rows)}
