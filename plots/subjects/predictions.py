"""Judges of the same items against each other, and the baseline that compares them on a run's checks."""

from shieldmart.plots import reliability
from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading.documents import pick, whole
from shieldmart.reading.formats import COUNT, DOLLARS, SCORE, TENTHS
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.words import counted, named

USAGE = "answered failed latency_ms_p50 latency_ms_p95 input_tokens output_tokens cost_usd"


def baseline_name(marts: Marts) -> str | None:
    return marts.one("judge_usage", role="challenger", is_current=True).get("subject")


def rivals(topic: Topic) -> Section:
    is_baseline = topic.name == baseline_name(topic.marts)
    comparison = Table(
        "Judge against judge",
        "A minus B, on the labelled rows that both answered, with no weights. A lower Brier score is "
        "better, and a higher AUROC.",
        "judge_comparison",
        where(**topic.dataset),
        "judge_a, judge_b",
        [
            Column("A", "judge_a"),
            Column("B", "judge_b"),
            Column("Rows", "n", COUNT),
            Column("Brier difference", "brier_difference", SCORE, has_interval=True),
            Column("Accuracy difference", "accuracy_difference", SCORE, has_interval=True),
            Column("AUROC difference", "auroc_difference", SCORE, has_interval=True),
        ],
        is_open=is_baseline,
        on_console=is_baseline,
    )
    usage = Table(
        "Each judge's cost and delay",
        "A model has a cost once settings.yml gives its price.",
        "judge_usage",
        where("(role = 'challenger' or latency_ms_p50 is not null)", **topic.dataset),
        "judge",
        [
            Column("Judge", "judge"),
            Column("Answered", "answered", COUNT),
            Column("Failed", "failed", COUNT),
            Column("Of those, refused", "refused", COUNT, shown_if=any),
            Column("Median ms", "latency_ms_p50", TENTHS),
            Column("95th percentile, ms", "latency_ms_p95", TENTHS),
            Column("Cost", "cost_usd", DOLLARS),
        ],
        is_open=is_baseline,
        on_console=is_baseline,
    )
    verdict = _nearest_the_truth(topic) if is_baseline else None
    return Section("How do the judges compare?", verdict=verdict, tables=[comparison, usage])


def _nearest_the_truth(topic: Topic) -> Verdict:
    judges = topic.marts.select("calibration_summary", "brier nulls last, judge", **topic.series)
    return Verdict(
        "plain", f"Of {counted(len(judges), 'judge')}, {named(judges[0]['judge'])} has the best Brier score."
    )


def document(marts: Marts) -> Row:
    return {"baseline": _baseline(marts), "predictions": _predictions(marts)}


def _judged(marts: Marts, usage: Row) -> Row:
    series = {"subject": usage["subject"], "version": usage["version"], "judge": usage["judge"]}
    judged = reliability.document(marts, "by_group", scope="dataset", **series)
    is_plain = marts.one(
        "prediction_imports", subject=usage["subject"], version=usage["version"], scale="score"
    )
    return judged | dict.fromkeys(reliability.SCORES if is_plain else ())


def _baseline(marts: Marts) -> Row | None:
    logged = marts.one("judge_usage", role="logged", is_current=True)
    if not logged:
        return None
    series = {
        "scope": "dataset",
        "subject": logged["subject"],
        "judge": logged["judge"],
        "is_current": True,
    }
    groups = marts.select("calibration_summary", "rule_group", **series)
    challengers = marts.select("judge_usage", role="challenger", is_current=True)
    return {
        "checks": logged["answered"],
        "strata": {
            row["rule_group"]: {"violation": row["positives"], "ok": row["negatives"]}
            for row in groups
            if row["rule_group"] != ALL_RULES
        },
        "jev": {"model": logged["judge"], **_judged(marts, logged)},
        "models": {row["judge"]: pick(row, USAGE) | _judged(marts, row) for row in challengers},
    }


def _predictions(marts: Marts) -> Row:
    datasets: Row = {}
    for row in marts.select("judge_usage", is_current=True):
        if row["subject"] not in datasets:
            comparisons = marts.select("judge_comparison", subject=row["subject"], is_current=True)
            versus = whole(comparisons, "version", "observed_at")
            datasets[row["subject"]] = pick(row, "version observed_at") | {
                "judges": {},
                "comparisons": versus,
            }
        datasets[row["subject"]]["judges"][row["judge"]] = _judged(marts, row)
    return datasets
