"""Whether the shipped policy still holds."""

from collections.abc import Iterator

from shieldmart.plots.columns import slice_errors
from shieldmart.plots.links import Link
from shieldmart.plots.sections import Finding, Section, Tone, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading.formats import COUNT, PERCENT, Words, budget, exact, lower, upper
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts import thresholds, watching
from shieldmart.verdicts.thresholds import FIGURES
from shieldmart.verdicts.watching import Watch
from shieldmart.words import named


def status(topic: Topic) -> Section:
    question = "Does the shipped policy still hold?"
    if not (policy := topic.marts.one("policies", **topic.scope)):
        return Section(question)
    watch = Watch(topic.marts, policy)
    shipped = topic.marts.select("policy_thresholds", "rule", policy_key=policy["policy_key"])
    first, *of_rules = thresholds.in_words(policy, shipped)
    findings = list(_findings(topic, watch))
    tone: Tone = "no" if watch.alarms and not watch.is_unchecked else "yes" if watch.is_within else "unsure"
    return Section(
        question,
        verdict=Verdict(tone, watch.verdict()),
        harms=[watch.verdict()] if "over" in watch.alarms else (),
        answer=[f"The policy, for the scores of {named(policy['judge'])}: {first}", *of_rules],
        findings=findings,
        warnings=[
            *watch.slice_warnings(),
            *(
                f"In {named(topic.name)}, {words[0].lower()}{words[1:]}"
                for words in [*watch.reasons(), *watch.own_warnings()]
            ),
        ],
        steps=list(watch.steps()),
        small_print=[watch.basis()],
        cases={f"{finding.subject}: the items": finding.link for finding in findings if finding.link},
        tables=[_windows(policy), _slices(topic, watch), _history(topic)],
    )


def _judge(watch: Watch) -> str | None:
    """The judge's name in the current version."""
    return watch.marts.one("recommendations", series_key=watch.week["series_key"]).get("judge")


def _findings(topic: Topic, watch: Watch) -> Iterator[Finding]:
    judge = _judge(watch)
    for row in watch.figures:
        which = {"missed_rate": "violations", "false_block_rate": "clean"}.get(row["figure"])
        items = topic.items(judge, which, since=row["first_day"]) if which else None
        yield Finding(**vars(watching.figure(row)), link=items)


def _windows(policy: Row) -> Table:
    shown = "true" if policy["has_queue"] else "figure != 'escalation_rate'"
    return Table(
        "The policy against its budgets",
        "A rate is over budget if its lower bound is over, and within budget if its upper bound is within. "
        "The lower bound is cautious enough to check every day.",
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
            Column("Sample size", "trials", COUNT),
            Column("More labels needed", "labels_needed", COUNT, absent=""),
        ],
    )


def _slices(topic: Topic, watch: Watch) -> Table:
    def items(row: Row, which: str) -> Link:
        only = {"slice": row["slice"], "value": row["value"], "since": watch.month["first_day"]}
        return topic.items(_judge(watch), which, **only)

    return Table(
        "The policy's errors by slice",
        "In its last 28 days. A slice counts as over budget only if the lower confidence bound of its rate "
        "is over.",
        "policy_slices",
        where(policy_key=watch.policy["policy_key"]),
        "coalesce(is_over_missed or is_over_false_blocks, false) desc, slice, value",
        [Column("Value", "value"), Column("Of", "slice"), *slice_errors(items)],
    )


def _history(topic: Topic) -> Table:
    return Table(
        "What was shipped",
        "The newest comes first. Each has the bounds that it had when it was shipped.",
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
