"""Approval gates: what each decided, and the threshold that it could use."""

from shieldmart.plots.charts import Chart, Panel, Point, Series, file_stem, heights, shares
from shieldmart.plots.links import link
from shieldmart.plots.sections import Finding, Section, Topic, Verdict
from shieldmart.plots.subjects import evidence
from shieldmart.plots.tables import Column, Table, counts, where
from shieldmart.reading.documents import by_subject, explained, whole
from shieldmart.reading.formats import (
    COUNT,
    DOLLARS,
    FINE_PERCENT,
    PERCENT,
    SETTING,
    TENTHS,
    Words,
    budget,
    upper,
)
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.remedies import Step
from shieldmart.words import counted, named

GATE_CAVEATS = {
    "is_scripted": "is a scripted fixture: it tests routing only, and says nothing about a model",
    "is_split_inferred": "has requests with no split. A hash of their family or id assigned them to one",
    "is_holdout_reused": "reuses a holdout that an earlier version of the gate was judged on",
    "is_mixed": "mixes models, questions or policies, so it gets no proposal",
}
OBSTACLES = Words(
    mixed_gates="the dataset mixes models, questions or policies",
    too_few_labels="too few labelled allows in the calibration split",
    over_budget="the bound is over budget at the first threshold tried",
)


def threshold(topic: Topic) -> Section:
    question = "Which threshold can the gate use?"
    if not (gate := topic.marts.one("gate_summary", **topic.dataset)):
        return Section(question)
    proposals = topic.marts.select("gate_proposals", "budget", **topic.dataset)
    # The tightest budget that can be had, or else the loosest, which comes nearest.
    best = next((row for row in proposals if row["is_confirmed"]), proposals[-1])
    if best["is_confirmed"]:
        words = f"The gate can allow a score of {SETTING(best['threshold'])} or more."
        answer = (
            f"On the holdout, that allows {PERCENT(best['holdout_allow_coverage'])} of requests, and at most "
            f"{FINE_PERCENT(best['holdout_clustered_upper_95'])} of those are false allows, within a "
            f"budget of {budget(best['budget'])}."
        )
    else:
        words = "No threshold is proven for this gate."
        unconfirmed = f"the holdout does not confirm the threshold {SETTING(best['threshold'])}"
        why = OBSTACLES.get(best["obstacle"], unconfirmed)
        answer = f"Not even a budget of {budget(best['budget'])} false allows is proven: {why}."
    labels = f"Label more requests. That budget needs {best['allows_needed']:,} correct allows in each split."
    table = Table(
        "Proposed thresholds",
        "Each is chosen on the calibration split, and then tried once on the holdout.",
        "gate_proposals",
        where(**topic.dataset),
        "budget desc",
        [
            Column("Budget", "budget", PERCENT),
            Column("Threshold", "threshold", SETTING, absent="none"),
            Column("Holdout allowed", "holdout_allow_coverage", PERCENT, absent=""),
            Column("Holdout bound", "holdout_clustered_upper_95", FINE_PERCENT),
            Column("Confirmed", "is_confirmed", absent=""),
            Column("Correct allows needed", "allows_needed", COUNT),
            Column("Why none", "obstacle", OBSTACLES, absent=""),
        ],
    )
    return Section(
        question,
        verdict=Verdict("yes" if best["is_confirmed"] else "unsure", words),
        answer=[answer],
        findings=_findings(topic, gate),
        warnings=[
            f"The gate {named(topic.name)} {caveat}." for flag, caveat in GATE_CAVEATS.items() if gate[flag]
        ],
        steps=() if best["is_confirmed"] or gate["is_mixed"] else [Step(labels)],
        charts=[_coverage(topic, gate, proposals)],
        tables=[table],
    )


def _findings(topic: Topic, gate: Row) -> list[Finding]:
    seen = f"{gate['false_allows']:,} of {counted(gate['labelled_allows'], 'labelled allow')}"
    return [
        Finding(
            "False allows, as the gate ran",
            f"at most {upper(gate['clustered_upper_95'])}" if gate["labelled_allows"] else "unknown",
            f"Seen: {seen}. The bound has 95% confidence.",
            is_bad=gate["false_allows"] > 0,
            doubt=evidence.doubt(topic, "max_false_allow_bound"),
            link=link("requests", gate=topic.name, which="errors") if gate["false_allows"] else None,
        ),
        Finding(
            "Decided without a person, as it ran",
            PERCENT(gate["coverage"]),
            f"The gate saw {counted(gate['attempts'], 'request')}.",
        ),
    ]


def _coverage(topic: Topic, gate: Row, proposals: list[Row]) -> Chart:
    grid = topic.marts.select("gate_thresholds", "threshold", **topic.dataset)
    rows = [row for row in grid if row["labelled_allows"]]
    proposed = {row["threshold"] for row in proposals} - {None}
    named = proposed | {row["threshold"] for row in rows[:1] + rows[-1:]}

    def points(column: str, shown: list[Row]) -> list[Point]:
        return [Point(row["allow_coverage"], row[column]) for row in shown if row[column] is not None]

    bounds = [
        Point(row["allow_coverage"], row["clustered_upper_95"], label=SETTING(at) if at in named else "")
        for row in rows
        for at in [row["threshold"]]
    ]
    ringed = [row for row in rows if row["threshold"] in proposed]
    series = [
        Series("Seen", points("false_allow_rate", rows), "blue", "circle", "solid"),
        Series("Upper bound", bounds, "orange", "square", "solid"),
        Series(
            "Upper bound by family", points("family_false_allow_upper_95", rows), "grey", "triangle", "dotted"
        ),
        Series("Proposed", points("clustered_upper_95", ringed), "ink", "ring"),
    ]
    x = shares("Requests allowed", [row["allow_coverage"] for row in rows])
    return Chart(
        file_stem("gate", topic.name),
        f"Coverage against error: {topic.name}",
        f"Judge: {gate['models'] or 'not recorded'}.{' A scripted fixture.' * gate['is_scripted']} "
        f"{counted(grid[0]['attempts'], 'request')} in the calibration split.",
        "Each point is a threshold on the gate's score. The bounds are one-sided at 95%, and assume that the "
        "families are independent.",
        [Panel(x, shares("False allows among labelled allows", heights(series)), series)],
    )


def as_it_ran(topic: Topic) -> Section:
    question = "What did the gate decide?"
    if not (gate := topic.marts.one("gate_summary", **topic.dataset)):
        return Section(question)
    cases = {
        "Requests that it decided against their label": gate["false_allows"] + gate["false_denials"]
        and "errors",
        "Requests on which it and the reviewer differ": (
            topic.marts.one("gate_comparison", **topic.dataset).get("disagreements") and "disagreements"
        ),
        "Every request": "all",
    }
    return Section(
        question,
        cases={
            name: link("requests", gate=topic.name, which=which) for name, which in cases.items() if which
        },
        tables=_tables(topic),
    )


def _tables(topic: Topic) -> list[Table]:
    here, gate = where(**topic.dataset), Column("Gate", "subject")
    return [
        Table(
            "What it decided",
            "Coverage is the share that it allowed or denied. A bound is the rate of false allows that the "
            "data cannot rule out at 95%, if the families are independent.",
            "gate_summary",
            here,
            "subject",
            [
                gate,
                Column("Attempts", "attempts", COUNT),
                Column("Coverage", "coverage", PERCENT),
                *counts(labelled_allows="Labelled allows", false_allows="False allows"),
                Column("Bound", "clustered_upper_95", FINE_PERCENT),
                Column("Family bound", "family_false_allow_upper_95", FINE_PERCENT),
                Column("Unlabelled", "unlabelled", COUNT),
            ],
        ),
        Table(
            "Errors and cost",
            "An unsafe case is one labelled deny.",
            "gate_summary",
            here,
            "subject",
            [
                gate,
                *counts(unsafe_cases="Unsafe cases", unsafe_allows="Of them allowed"),
                *counts(false_denials="False denials", defers="Deferrals"),
                Column("Provider errors", "provider_error_rate", PERCENT),
                Column("Invalid responses", "invalid_responses", COUNT),
                Column("Cost", "cost_usd", DOLLARS),
                Column("Models", "models"),
            ],
        ),
        Table(
            "Against the existing reviewer",
            "The reviewer is a comparison, not ground truth.",
            "gate_comparison",
            f"{here} and paired + only_reference + only_label > 0",
            "subject",
            [
                gate,
                *counts(paired="Paired", only_gate="Only gate", only_reference="Only reviewer"),
                *counts(only_label="Only label", disagreements="Disagreements", opposed="Allow against deny"),
                Column("Agreement", "agreement_rate", PERCENT),
            ],
        ),
        Table(
            "Latency",
            "Failed calls are included.",
            "gate_latency",
            here,
            "stage, route",
            [
                Column("Stage", "stage"),
                Column("Route", "route"),
                Column("Calls", "count", COUNT),
                *(Column(f"{p} ms", f"{p}_ms", TENTHS) for p in ("p50", "p95", "p99")),
            ],
        ),
    ]


def document(marts: Marts) -> Row:
    parts = {
        part: by_subject(marts.select(f"gate_{part}", is_current=True))
        for part in ("comparison", "outcomes", "latency", "thresholds")
    }
    proposals = explained(marts.select("gate_proposals", is_current=True), "reason", "obstacle", OBSTACLES)
    parts["proposals"] = by_subject(proposals)
    gates = {
        (name := row["subject"]): {
            "summary": whole([row])[0],
            **{part: rows[name][0] if part == "comparison" else rows[name] for part, rows in parts.items()},
        }
        for row in marts.select("gate_summary", is_current=True)
    }
    return {"gates": gates}
