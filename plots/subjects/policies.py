"""Whether the shipped policy still holds."""

from collections.abc import Iterator

from shieldmart.plots.sections import Finding, Section, Tone, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading.formats import COUNT, PERCENT, Words, budget, exact, lower, upper
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts import thresholds, watching
from shieldmart.verdicts.watching import FIGURES, Watch


def status(topic: Topic) -> Section:
    question = "Does the shipped policy still hold?"
    if not (policy := topic.marts.one("policies", **topic.scope)):
        return Section(question)
    watch = Watch(topic.marts, policy)
    shipped = topic.marts.select("policy_thresholds", "rule", policy_key=policy["policy_key"])
    first, *of_rules = thresholds.in_words(policy, shipped)
    findings = list(_findings(topic, watch))
    tone: Tone = "no" if watch.alarms else "yes" if watch.is_within else "unsure"
    return Section(
        question,
        verdict=Verdict(tone, watch.verdict()),
        harms=[watch.verdict()] if "over" in watch.alarms else (),
        answer=[f"It uses {policy['judge']}: {first}", *of_rules],
        findings=findings,
        small_print=[watch.basis()],
        warnings=[
            f"The policy of {topic.name} needs attention. {reason}"
            for reason in [*watch.reasons(), *watch.warnings]
        ],
        steps=list(watch.steps()),
        cases={finding.subject: finding.link for finding in findings if finding.link},
        tables=[_windows(policy), _history(topic)],
    )


def _findings(topic: Topic, watch: Watch) -> Iterator[Finding]:
    judge = topic.marts.one("recommendations", series_key=watch.week["series_key"]).get("judge")
    for row in watch.figures:
        which = {"missed_rate": "violations", "false_block_rate": "clean"}.get(row["figure"])
        yield Finding(
            f"{FIGURES[row['figure']]} {watching.window(row)}",
            PERCENT(row["estimate"]),
            watching.in_words(row),
            is_bad=row["state"] == "over",
            link=topic.items(judge, which, since=row["first_day"]) if which else None,
        )


def _windows(policy: Row) -> Table:
    shown = "true" if policy["has_queue"] else "figure != 'escalation_rate'"
    return Table(
        "The policy against its budgets",
        "A figure is over if even its lower bound is, and within if even its upper bound is. The lower bound "
        "is cautious enough to be looked at every day.",
        "policy_status",
        where(shown, "items > 0", policy_key=policy["policy_key"]),
        "figure desc, days",
        [
            Column("Figure", "figure", Words(FIGURES)),
            Column("Days", "days", COUNT),
            Column("Estimate", "estimate", PERCENT),
            Column("At least", "lower_bound", lower),
            Column("At most", "upper_95", upper),
            Column("Budget", "budget", budget),
            Column("State", "state", is_bad=lambda state: state == "over"),
            Column("Rests on", "trials", COUNT),
            Column("More labels to tell", "labels_needed", COUNT, absent=""),
        ],
        is_open=True,
    )


def _history(topic: Topic) -> Table:
    return Table(
        "What was shipped",
        "The newest comes first. The bounds are those that it had when it was shipped.",
        "policies",
        where(scope=topic.scope["scope"], subject=topic.name),
        "shipped_at desc",
        [
            Column("When, in UTC", "shipped_at"),
            Column("In force", "is_current"),
            Column("Judge", "judge"),
            Column("Model", "model", absent=""),
            Column("t_allow", "t_allow", exact, absent="by rule"),
            Column("t_block", "t_block", exact, absent="by rule"),
            Column("Proven", "is_proven"),
            Column("Missed, at most", "missed_upper_95", upper),
            Column("Wrongly blocked, at most", "false_block_upper_95", upper),
        ],
    )


def document(marts: Marts) -> Row:
    watches = (Watch(marts, row) for row in marts.select("policies", "scope, subject", is_current=True))
    return {"policies": [watching.document(watching.status(watch)) for watch in watches]}
