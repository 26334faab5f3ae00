"""The figures that `shieldmart check` can hold against a limit, and whether each can be trusted."""

from collections import defaultdict
from collections.abc import Iterator

from plots.documents import whole
from plots.formats import COUNT, SCORE
from plots.marts import Marts, Row
from plots.subject import Subject
from plots.tables import Column, Table
from shieldmart.store.quoting import literal

FIGURES = {
    "max_crash_rate": "crash rate",
    "max_violations_per_episode": "violations",
    "max_ece": "ECE",
    "max_false_allow_bound": "false-allow bound",
    "min_agreement": "agreement",
    "min_pass_rate": "pass rate",
    "max_suite_failures": "result",
}


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "The evidence for each bar",
            "The check command holds these against your limits. A figure that is not trusted breaks its bar.",
            "bar_evidence",
            f"(experiment is null or experiment = {literal(marts.experiment['experiment'])})",
            "is_trusted, bar, subject",
            [
                Column("Bar", "bar"),
                Column("Of", "subject"),
                Column("Figure", "value", SCORE, has_interval=True, no_interval=""),
                Column("Rests on", "units", COUNT),
                Column("Unit", "unit"),
                Column("Trusted", "is_trusted"),
                Column("Why not", "reason", absent=""),
                Column("Note", "caveat", absent=""),
            ],
        )
    ]


def document(marts: Marts) -> Row:
    return {"evidence": whole(marts.evidence)}


def warnings(marts: Marts) -> Iterator[str]:
    """A figure that reads n/a misleads nobody, and needs no warning."""
    doubted = defaultdict(list)
    for row in marts.evidence:
        if not row["is_trusted"] and row["value"] is not None:
            doubted[row["subject"], row["reason"]].append(FIGURES[row["bar"]])
    for (subject, reason), figures in doubted.items():
        yield f"Do not rely on the {' or '.join(figures)} of {subject}: {reason}."


SUBJECT = Subject("What the figures rest on", tables, document, warnings=warnings)
