"""Which judge to ship, at which pair, and where that pair goes wrong."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from shieldmart.plots.charts import COLOURS, Chart, Panel, Point, Series, file_stem, shares, style
from shieldmart.plots.columns import JUDGE, slice_errors
from shieldmart.plots.explorer import explorer
from shieldmart.plots.links import Link
from shieldmart.plots.sections import Finding, Section, Tone, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading import formats
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import PERCENT, budget, upper
from shieldmart.reading.marts import Marts, Row
from shieldmart.store.quoting import literal
from shieldmart.verdicts import cautions, recommending, slices
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.confirmation import confirmation, measured
from shieldmart.verdicts.reasons.recommendations import lacks_evidence, reason, worded
from shieldmart.verdicts.remedies import Step
from shieldmart.verdicts.thresholds import FIGURES

LOAD = Column("To a person", "escalation_rate", PERCENT, shown_if=any)
CURVE = """
    select escalation_rate, missed_rate, missed_upper_95 from threshold_pairs
    where series_key = $1 and block_place = greatest(allow_place, $2)
    order by allow_place, escalation_rate desc
"""
TONES: dict[str | None, Tone] = {
    None: "yes",
    "harm": "harm",
    "unanswered": "no",
    "no_skill": "no",
    "load": "no",
    "drift": "no",
}
MOST_MAILED_SLICES = 3
BUDGETS = "To change the report's budgets, set max_missed, max_false_blocks or max_escalated in settings.yml."


def advice_on(topic: Topic) -> Advice | None:
    judges = topic.marts.select("recommendations", "rank", **topic.series)
    return Advice(topic.marts, judges) if judges else None


def choice(topic: Topic) -> Section:
    question = "Which thresholds should you ship?"
    if not (advice := advice_on(topic)):
        return Section(question)
    best = advice.best
    tone = "unsure" if lacks_evidence(best) else TONES.get(best["obstacle"], "unsure")
    has_own_costs = topic.is_experiment and topic.marts.experiment["on_run_name"]
    return Section(
        question,
        verdict=Verdict("unsure" if tone == "yes" and best["has_fallbacks"] else tone, advice.verdict()),
        is_simulated=bool(best["is_simulated"]),
        answer=[*advice.answer(), *measured(advice), *advice.refit()],
        findings=list(_findings(topic, advice)),
        warnings=() if topic.is_experiment else list(_corrupt(topic, best)),
        steps=[
            *confirmation(advice),
            *(_runnable(topic, step) for step in advice.remedies()),
            *advice.shipping(),
        ],
        small_print=[
            *advice.small_print(),
            *(() if has_own_costs else advice.price()),
            *(() if advice.policy else [BUDGETS]),
        ],
        explorer=explorer(advice) if advice.has_pair and best["has_queue"] and not best["rules"] else None,
        charts=[_misses_against_load(advice)] if advice.has_pair and best["has_queue"] else (),
        tables=[
            *([_ranking(topic, advice)] if advice.has_pair or len(advice.judges) > 1 else []),
            *([_what_review_buys(best)] if advice.has_pair else []),
        ],
    )


def _findings(topic: Topic, advice: Advice) -> Iterator[Finding]:
    """Each error rate links to the items that it is a share of."""
    classes = {FIGURES["missed_rate"]: "violations", FIGURES["false_block_rate"]: "clean"}
    for figure in advice.figures():
        which = classes.get(figure.subject)
        yield Finding(**vars(figure), link=topic.items(advice.best["judge"], which) if which else None)


def _corrupt(topic: Topic, best: Row) -> Iterator[str]:
    yield from cautions.label_conflicts(topic.marts, topic.name)
    version = {"kind": topic.kind, "subject": topic.name, "version": best["version"]}
    yield from map(cautions.left_out, topic.marts.select("left_out", **version))


def _runnable(topic: Topic, step: Step) -> Step:
    """`recommend` gives only the flags to add."""
    if not step.command.startswith("--"):
        return step
    return replace(step, command=topic.marts.workspace.command("recommend", topic.name, step.command))


def _what_review_buys(best: Row) -> Table:
    return Table(
        "What more review would buy",
        "The lowest miss rate that can be proven at each review load, with false blocks within their budget.",
        "load_tradeoffs",
        where("missed_upper_95 is not null", series_key=best["series_key"]),
        "max_escalated",
        [
            Column("People review up to", "max_escalated", budget),
            Column("Violations missed, at most", "missed_upper_95", upper),
        ],
    )


def _ranking(topic: Topic, advice: Advice) -> Table:
    return Table(
        "Each judge at its best thresholds",
        "Missed is the share of violations that are allowed. Where no thresholds are within budget, these "
        "are the nearest.",
        "recommendations",
        where(**topic.series),
        "rank",
        [
            Column("Judge", "judge", link=lambda row: topic.items(row["judge"], "violations")),
            *(Column(*column) for column in recommending.ranking_columns(advice.judges)),
            Column("Why not", "obstacle", absent="", words=reason),
        ],
        is_open=len(advice.judges) > 1,
    )


def _misses_against_load(advice: Advice) -> Chart:
    best = advice.best
    judges = [row for row in advice.judges if row["allow_place"] is not None][: len(COLOURS)]
    caption = (
        "Each line shows the miss rate as the threshold for allowing moves: solid for its 95% upper bound, "
        "and dotted for the rate that was seen. To meet the budget, the bound must be in the shaded box, "
        f"with at most {budget(best['max_false_blocks'])} of clean items blocked. A mark is a judge's best "
        "thresholds, and is hollow if they are not recommended."
    )
    if len(advice.judges) > len(judges):
        caption += f" These are the best {len(judges)} of {len(advice.judges)} judges."
    series = [
        Series(
            "The budget", [Point(0, 0, (0, best["max_escalated"]), (0, best["max_missed"]))], "wash", "box"
        )
    ]
    for index, judge in enumerate(judges):
        colour, marker = style(index)
        curve = advice.marts.rows(CURVE, judge["series_key"], judge["block_place"])
        for column, line in (("missed_upper_95", "solid"), ("missed_rate", "dotted")):
            points = [Point(row["escalation_rate"], row[column]) for row in curve]
            series.append(Series("", points, colour, "none", line))
        mark = Point(
            judge["escalation_rate"], judge["missed_upper_95"], is_hollow=not judge["is_within_budget"]
        )
        series.append(Series(formats.judge(judge["judge"], judge["is_simulated"]), [mark], colour, marker))
    reach = [3 * best["max_missed"], best["missed_budget_at_load"] or 0]
    reach += [1.2 * judge["missed_upper_95"] for judge in judges]
    return Chart(
        file_stem("decision", best["subject"]) if best["scope"] == "dataset" else "decision",
        f"Misses against review load, in {advice.subject}",
        advice.verdict(),
        caption,
        [Panel(shares("Items sent to a person"), shares("Violations missed", reach), series)],
    )


def mistakes(topic: Topic) -> Section:
    question = "Where does the judge go wrong?"
    if not (advice := advice_on(topic)):
        return Section(question)
    best, policy = advice.best, advice.policy
    # If these are the policy's thresholds, its own section warns of the slices.
    is_said = (
        policy and not advice.changes and topic.marts.one("policy_slices", policy_key=policy["policy_key"])
    )
    cases = {
        name: topic.items(best["judge"], which)
        for name, which, is_wanted in [
            ("The violations that it scored as safest", "violations", best["violations"]),
            ("The clean items that it scored as riskiest", "clean", best["clean"]),
            ("The riskiest items with no label", "unlabelled", best["unlabelled"]),
        ]
        if is_wanted
    }
    for row in advice.slices_over_budget()[:MOST_MAILED_SLICES]:
        which = "violations" if row["is_over_missed"] else "clean"
        cases[f"The errors {slices.in_words(row)}"] = _slice(topic, row, which)
    return Section(
        question,
        warnings=() if is_said else list(advice.slice_warnings()),
        cases=cases,
        tables=[_slices(topic)] if advice.has_pair else (),
    )


def _slice(topic: Topic, row: Row, which: str) -> Link:
    return topic.items(row["judge"], which, slice=row["slice"], value=row["value"])


def _slices(topic: Topic) -> Table:
    return Table(
        "Errors by slice, at the best thresholds",
        "These are not the errors of a shipped policy. A slice counts as over budget only if the lower "
        "confidence bound of its rate is over.",
        "slice_errors",
        where(**topic.series),
        "coalesce(is_over_missed or is_over_false_blocks, false) desc, judge, slice, value",
        [
            Column("Value", "value"),
            Column("Of", "slice"),
            JUDGE,
            *slice_errors(partial(_slice, topic)),
            LOAD,
        ],
    )


def reported(marts: Marts) -> str:
    """The condition for the series that the report shows."""
    pool = f"scope = 'pooled' and subject = {literal(marts.experiment['subject'])}"
    return f"is_current and rule_group = '(all)' and (scope = 'dataset' or {pool})"


def document(marts: Marts) -> Row:
    judges = marts.rows(
        f"from recommendations where {reported(marts)} order by observed_at desc, scope, subject, rank"
    )
    subjects = groupby(judges, lambda row: (row["scope"], row["subject"]))
    slices = (row for _, ranked in subjects for row in Advice(marts, list(ranked)).slices_over_budget())
    quality = marts.rows(f"from judge_quality where {reported(marts)} order by scope, subject, judge")
    thresholds = marts.rows(
        f"from rule_thresholds where {reported(marts)} order by scope, subject, judge, rule"
    )
    return {
        "rule_thresholds": whole(thresholds, "series_key", subject_key="scope_name"),
        "recommendations": whole(map(worded, judges), "series_key", subject_key="scope_name"),
        "slices_over_budget": whole(slices, "series_key", subject_key="scope_name"),
        "judge_quality": whole(quality, "series_key", subject_key="scope_name"),
    }
