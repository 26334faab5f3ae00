"""Golden sets: the newest run of each, and its history."""

from collections.abc import Iterator

from shieldmart.plots.charts import Chart, Panel, Point, Series, file_stem, heights, numbers, places
from shieldmart.plots.links import link
from shieldmart.plots.sections import Finding, Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table, counts, rare_counts, varies, where
from shieldmart.reading.documents import by_subject, whole
from shieldmart.reading.formats import COUNT, PERCENT, TENTHS, Words
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons.bars import suite_doubt
from shieldmart.words import counted, listed, named

MOST_RUNS = 60
MOST_MAILED_CASES = 5
STATUSES = {"failed": "orange", "passed": "blue", "skipped": "faint"}
RESULT = (
    Column("Status", "status", is_bad=lambda status: status == "failed"),
    Column("Why", "is_too_slow", Words({True: "right, but over its time limit", False: " "}), shown_if=any),
    Column("ms", "elapsed_ms", TENTHS),
    Column("Limit, ms", "max_ms", TENTHS, absent=""),
)
ASKED = (
    Column("Question", "question", absent="", is_passage=True),
    Column("Expectation", "expectation", absent="", is_passage=True),
)
OUTCOME = (
    RESULT[0],
    Column("Regressed", "is_regressed", shown_if=any, is_bad=bool),
    *RESULT[1:],
    *ASKED,
)
WORST_FIRST = "is_regressed desc, status = 'failed' desc, case_id"


def newest_run(topic: Topic) -> Section:
    question = "Does the suite pass?"
    newest: Row = {"subject": topic.name, "is_current": True}
    if not (run := topic.marts.one("suite_history", **newest)):
        return Section(question)
    failed = topic.marts.select("suite_cases", WORST_FIRST, status="failed", **newest)
    if run["doubt"]:
        verdict = Verdict("unsure", f"The suite {named(topic.name)} is not proven to pass.")
    else:
        verdict = Verdict("yes", f"The suite {named(topic.name)} passes.")
    broken = f"The suite {named(topic.name)} is broken, with {counted(run['failures'], 'failure')}."
    detail = f"Skipped: {run['skipped']:,}."
    if run["previous_version"]:
        detail += f" Change since run {run['previous_version']}: {run['passed_change']:+,}."
    return Section(
        question,
        verdict=verdict,
        harms=[broken] if run["failures"] else (),
        answer=list(what_failed(run, failed, topic.marts.select("suite_scores", **newest))),
        findings=[
            Finding(f"Cases passed in run {run['version']}", f"{run['passed']:,} of {run['total']:,}", detail)
        ],
        warnings=[f"Do not rely on the result of {named(topic.name)}: {suite_doubt(run)}."]
        if run["doubt"]
        else (),
        charts=[_history(topic, run)],
        cases={
            f"The history of {case['case_id']}": link("case", suite=topic.name, case=case["case_id"])
            for case in failed[:MOST_MAILED_CASES]
        },
        tables=_tables(topic.name),
    )


def what_failed(run: Row, cases: list[Row], types: list[Row]) -> Iterator[str]:
    failed = [case for case in cases if case["status"] == "failed"]
    for heading, is_regressed in (
        ("Passed before, and failing now", True),
        ("Failing", False),
    ):
        names = [
            case["case_id"] + " (too slow)" * case["is_too_slow"]
            for case in failed
            if case.get("is_regressed", False) == is_regressed
        ]
        if names:
            yield f"{heading}: {listed(names)}."
    for row in types:
        if row["is_under_bar"]:
            rate, least = PERCENT(row["live_pass_rate"]), PERCENT(row["live_bar"])
            yield f"Of the live {row['type']} cases {rate} pass, which is under the bar of {least}."
    if run["budgets_breached"]:
        times = f"p50 {TENTHS(run['p50_ms'])} ms and p95 {TENTHS(run['p95_ms'])} ms"
        failures = counted(run["budgets_breached"], "failure")
        yield f"It is over its time budget, at {times}. That counts as {failures}."


def _history(topic: Topic, newest: Row) -> Chart:
    runs = topic.marts.select("suite_history", "observed_at, version", subject=topic.name)
    runs = [run for run in runs if all(run[key] == newest[key] for key in ("dataset_hash", "model"))][
        -MOST_RUNS:
    ]
    series, tops = [], [0] * len(runs)
    for status, colour in STATUSES.items():
        bottoms, tops = tops, [top + run[status] for top, run in zip(tops, runs, strict=True)]
        spans = enumerate(zip(bottoms, tops, strict=True))
        boxes = [Point(x, high, (x - 0.35, x + 0.35), (low, high)) for x, (low, high) in spans if high > low]
        series.append(Series(status.title(), boxes, colour, "box"))
    versions = [str(run["version"]) for run in runs] + [""] * (6 - len(runs))
    return Chart(
        file_stem("suite", topic.name),
        f"Suite history: {topic.name}",
        f"Model: {newest['model'] or 'not recorded'}. {counted(len(runs), 'run')}, oldest first.",
        "Only runs with the newest run's dataset hash and model are shown.",
        [Panel(places("Run", versions), numbers("Cases", [5, *heights(series)]), series)],
    )


def _tables(suite: str) -> list[Table]:
    newest = where(subject=suite, is_current=True)
    return [
        Table(
            "Each case of the newest run",
            "A case has regressed if it fails, and passed in an earlier run.",
            "suite_cases",
            newest,
            WORST_FIRST,
            [
                Column("Case", "case_id", link=lambda row: link("case", suite=suite, case=row["case_id"])),
                Column("Type", "type", shown_if=varies),
                Column("Mode", "mode", shown_if=varies),
                *OUTCOME,
            ],
        ),
        Table(
            "By type of case",
            "Live cases pass by rate; every offline case must pass.",
            "suite_scores",
            newest,
            "type",
            [
                Column("Type", "type"),
                *counts(passed="Passed", total="Of"),
                *rare_counts(skipped="Skipped"),
                Column("Live pass rate", "live_pass_rate", PERCENT, absent=""),
                Column("Under its bar", "is_under_bar", absent="", shown_if=any, is_bad=bool),
            ],
        ),
        Table(
            "Every run",
            "Failures are failed offline cases, live types under their bar, and time budgets breached.",
            "suite_history",
            where(subject=suite),
            "observed_at desc, version desc",
            [
                Column("Run", "version", COUNT),
                Column("Commit", "commit_id"),
                *counts(passed="Passed", failed="Failed", skipped="Skipped", failures="Failures"),
                Column("p50 ms", "p50_ms", TENTHS),
                Column("p95 ms", "p95_ms", TENTHS),
                Column("Held", "is_held", is_bad=lambda is_held: not is_held),
            ],
        ),
    ]


def document(marts: Marts) -> Row:
    scores, cases = (
        by_subject(marts.select(f"suite_{part}", is_current=True)) for part in ("scores", "cases")
    )
    suites = {
        (name := row["subject"]): {
            "newest": _runs([row])[0],
            "scores": scores[name],
            "cases": cases[name],
            "history": _runs(marts.select("suite_history", "observed_at, version", subject=name)),
        }
        for row in marts.select("suite_history", is_current=True)
    }
    return {"suites": suites}


def _runs(rows: list[Row]) -> list[Row]:
    return whole(row | {"doubt": suite_doubt(row)} for row in rows)
