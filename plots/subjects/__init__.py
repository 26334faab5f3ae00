"""The questions that the report asks of each kind of topic, in order, and the parts of latest.json."""

from collections.abc import Callable, Sequence

from shieldmart.plots.sections import Section, Topic
from shieldmart.plots.subjects import (
    calibration,
    decisions,
    evidence,
    gates,
    policies,
    predictions,
    quality,
    ratings,
    rubrics,
    shield,
    suites,
    thresholds,
    traffic,
)

QUESTIONS: dict[str, Sequence[Callable[[Topic], Section]]] = {
    "runs": [
        policies.status,
        shield.effect,
        shield.changes,
        decisions.choice,
        decisions.mistakes,
        thresholds.other_pairs,
        thresholds.floor,
        traffic.violations,
        quality.agreement,
        traffic.day_by_day,
        calibration.trust,
        evidence.bars,
    ],
    "predictions": [
        policies.status,
        decisions.choice,
        decisions.mistakes,
        traffic.violations,
        quality.agreement,
        traffic.day_by_day,
        calibration.trust,
        predictions.rivals,
        evidence.bars,
    ],
    "reviews": [gates.threshold, gates.as_it_ran, evidence.bars],
    "ratings": [rubrics.lines, ratings.agreement, evidence.bars],
    "cases": [suites.newest_run],
    "reference": [evidence.regressions],
    "labelers": [quality.labelers],
    "records": [quality.unused],
}
DOCUMENTS = [
    subject.document
    for subject in (
        policies,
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
