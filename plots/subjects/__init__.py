"""The report's subjects, in the order in which it shows them."""

from plots.drawing import Drawing
from plots.formats import text
from plots.marts import Marts
from plots.subject import Finding, Subject
from plots.subjects import (
    calibration,
    decisions,
    evidence,
    gates,
    predictions,
    quality,
    ratings,
    rubrics,
    shield,
    suites,
    thresholds,
    traffic,
)

SUBJECTS = [
    module.SUBJECT
    for module in (
        decisions,
        shield,
        traffic,
        thresholds,
        calibration,
        predictions,
        gates,
        ratings,
        rubrics,
        suites,
        evidence,
        quality,
    )
]
MOST_FINDINGS = 9


def drawings(marts: Marts, subject: Subject) -> list[Drawing]:
    return [drawing for figures in subject.figures for drawing in figures(marts)]


def findings(marts: Marts) -> list[Finding]:
    return [finding for subject in SUBJECTS for finding in subject.findings(marts)][:MOST_FINDINGS]


def warnings(marts: Marts) -> list[str]:
    return list(dict.fromkeys(text(warning) for subject in SUBJECTS for warning in subject.warnings(marts)))
