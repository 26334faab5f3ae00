"""Whether the probabilities of an experiment's judge can be trusted."""

from collections.abc import Iterator

from plots import canvas, reliability
from plots.columns import CALIBRATION, WEIGHTED_ECE
from plots.drawing import Drawing
from plots.formats import SCORE, counted
from plots.marts import ALL_RULES, Marts, Row
from plots.subject import Finding, Subject
from plots.subjects.decisions import reported
from plots.tables import Column, Table
from shieldmart.store.quoting import literal


def tables(marts: Marts) -> list[Table]:
    name = literal(marts.experiment["experiment"])
    calibration = Table(
        "Calibration by rule",
        "ECE is the mean gap between a stated probability and how often it came true. A Brier skill of 0 is "
        "no better than always saying the base rate. Only the estimate allows for checks that have no label.",
        "calibration_summary",
        f"scope = 'pooled' and scope_name = {name}",
        "rule_text nulls first, rule_group",
        [
            Column("Group", "rule_group"),
            Column("Rule", "rule_text", absent=""),
            *CALIBRATION,
            WEIGHTED_ECE,
            Column("Labels", "label_source"),
        ],
    )
    return [calibration]


def diagram(marts: Marts) -> Iterator[Drawing]:
    if rows := reliability.scored_series(marts, **marts.pool):
        subtitle = f"{canvas.judged_by(marts)} {counted(rows[0]['n'], 'labelled check')}."
        yield Drawing(
            "calibration", reliability.by_group, "Calibration of the judge", subtitle, rows, "All rules"
        )


def document(marts: Marts) -> Row:
    return {"calibration": reliability.document(marts, **marts.pool)}


def findings(marts: Marts) -> Iterator[Finding]:
    if overall := _overall(marts):
        yield ece_finding("Judge's calibration error (ECE)", overall)


def ece_finding(subject: str, row: Row) -> Finding:
    if row["is_partly_labelled"]:
        subject += f", estimated from {counted(row['n'] - row['model_labelled'], 'label')}"
    elif row["model_labelled"]:
        subject += f", with {row['model_labelled']:,} of {row['n']:,} checks model-labelled"
    return Finding.of(subject, row, reliability.ece_column(row), SCORE)


def warnings(marts: Marts) -> Iterator[str]:
    if unanswered := _overall(marts).get("unanswered"):
        yield f"The judge left {counted(unanswered, 'check')} unanswered. Calibration does not count them."
    for row in marts.rows(f"from calibration_summary where {reported(marts)} and model_labelled > 0"):
        yield (
            f"In {row['scope_name']}, {row['model_labelled']:,} of {row['n']:,} labelled checks of "
            f"{row['judge']} are model-labelled. They count in calibration, and in no rate or threshold."
        )
    for row in marts.select("label_imports"):
        if row["unmatched"]:
            share = f"{row['unmatched']:,} of the {counted(row['labels'], 'label')}"
            yield f"Nothing matches {share} in {row['dataset']}."


def _overall(marts: Marts) -> Row:
    return marts.one("calibration_summary", rule_group=ALL_RULES, **marts.pool)


SUBJECT = Subject("Whether the judge can be trusted", tables, document, [diagram], findings, warnings)
