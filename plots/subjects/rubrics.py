"""Texts that a model graded by a rubric, and which of its lines a person has borne out."""

import shlex
from collections.abc import Iterator
from itertools import groupby

from plots import formats
from plots.columns import DATASET
from plots.documents import by_name
from plots.formats import COUNT, PERCENT, SCORE, counted
from plots.marts import Marts, Row
from plots.subject import Subject
from plots.tables import Column, Table


def tables(marts: Marts) -> list[Table]:
    line = [DATASET, Column("Line", "criterion"), Column("Judge", "judge")]
    return [
        Table(
            "Each line of a rubric",
            "The judge gives the pass rate. A line is trusted once the judge meets the agreement bar "
            "against a person, and until then it gates nothing.",
            "rubric_lines",
            "is_current",
            "dataset, criterion, judge",
            [
                *line,
                Column("Graded", "graded", COUNT),
                Column("Pass", "pass_rate", PERCENT, has_interval=True),
                Column("Trusted", "is_trusted"),
                Column("Why not", "reason", absent=""),
            ],
            on_console=True,
        ),
        Table(
            "The judge against a person",
            "Where nearly every text passes, a judge can agree often and still miss the failures.",
            "rubric_lines",
            "is_current and person is not null",
            "dataset, criterion, judge",
            [
                *line,
                Column("Person", "person"),
                Column("Both graded", "shared_items", COUNT),
                Column("Agreement", "agreement", PERCENT, has_interval=True),
                Column("Kappa", "cohens_kappa", SCORE),
                Column("The person failed", "person_failures", COUNT),
                Column("Of them, the judge passed", "missed_failures", COUNT),
            ],
        ),
    ]


def document(marts: Marts) -> Row:
    return {"rubrics": by_name(marts.select("rubric_lines", is_current=True), "dataset")}


def _by_judge(marts: Marts) -> Iterator[tuple[str, str, list[Row]]]:
    rows = marts.select("rubric_lines", "dataset, judge, criterion", is_current=True)
    for (name, _), group in groupby(rows, lambda row: (row["dataset"], row["judge"])):
        lines = list(group)
        yield name, formats.judge(lines[0]["judge"], lines[0]["is_simulated"]), lines


def untrusted_lines(marts: Marts) -> Iterator[str]:
    for name, judge, lines in _by_judge(marts):
        if untrusted := [row["criterion"] for row in lines if not row["is_trusted"]]:
            yield (
                f"In {name}, {judge} is not trusted on {len(untrusted)} of {counted(len(lines), 'line')}, "
                f"which gate nothing: {'; '.join(untrusted)}. "
                f"To grade them: shieldmart label {shlex.quote(name)}"
            )


def warnings(marts: Marts) -> Iterator[str]:
    yield from untrusted_lines(marts)
    for name, judge, lines in _by_judge(marts):
        if lines[0]["is_simulated"]:
            yield f"The grades of {name} are by {judge}."
        for row in (row for row in lines if row["is_trusted"]):
            bar = f"In {name}, {judge} meets the bar on {row['criterion']}, but"
            if not row["person_failures"]:
                yield f"{bar} {row['person']} failed no text, so nothing shows that it can find a failure."
            elif 2 * row["missed_failures"] >= row["person_failures"]:
                missed = f"{row['missed_failures']:,} of the {counted(row['person_failures'], 'text')}"
                yield f"{bar} passed {missed} that {row['person']} failed."


SUBJECT = Subject("Rubrics", tables, document, warnings=warnings)
