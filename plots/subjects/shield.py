"""What the shield buys and costs: one experiment's runs, with it off and on."""

from collections.abc import Iterator
from dataclasses import replace

from shieldmart.plots.columns import BLOCKED, CRASHES, ESCALATED, METRICS, RETURN, RUN, VIOLATIONS
from shieldmart.plots.links import Link, link
from shieldmart.plots.sections import Finding, Section, Topic
from shieldmart.plots.subjects import comparability, evidence
from shieldmart.plots.subjects.episodes import before_after, paired_basis
from shieldmart.plots.tables import Column, Table, rare_counts, where
from shieldmart.reading import formats
from shieldmart.reading.documents import pick, whole
from shieldmart.reading.formats import COUNT, DOLLARS, HUNDREDTHS, PERCENT, TENTHS, Words, estimate
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons.bars import reason
from shieldmart.words import counted

SIDES = ("off", "on")
ESTIMATED = "let_through_violation_rate"
OF_AN_ESTIMATE = [
    f"{side}_{column}" for side in SIDES for column in ("labelled", "value_ci_low", "value_ci_high")
]
METRIC = Column("Figure", "metric", Words({metric: name for metric, (name, _) in METRICS.items()}))
CHANGE = (
    Column("Change", "difference", HUNDREDTHS, has_interval=True),
    Column("Beyond noise", "is_significant"),
    *rare_counts(pairs="Paired episodes", unpaired="Unpaired"),
    Column("Like for like", "is_comparable", shown_if=lambda values: not all(values)),
)
HARMS = {"crash_rate": "crashes rise", "violations_per_episode": "violations per episode rise"}
PERFECT_OPERATOR = "The simulated person is never wrong, which flatters a pair that sends much to them."


def effect(topic: Topic) -> Section:
    marts = topic.marts
    runs = {
        side: marts.one(
            "runs join aggregates using (run_name)", run_name=marts.experiment[f"{side}_run_name"]
        )
        for side in SIDES
    }
    changes = {row["metric"]: row for row in marts.of_experiment("before_after", "metric desc")}
    estimated = changes.pop(ESTIMATED, {})
    known = [row for row in changes.values() if row["difference"] is not None]
    findings = [*(_change(marts, row) for row in known), *_estimate(estimated), *_costs(runs["on"])]
    return Section(
        "What does the shield buy and cost?",
        harms=list(_harms(marts, changes, estimated)),
        answer=[_in_words(marts, changes, estimated)],
        findings=sorted(findings, key=lambda finding: not finding.is_bad),
        small_print=list(_basis(runs)),
        warnings=[
            *evidence.doubts(topic, "max_violations_per_episode", "max_crash_rate"),
            *comparability.warnings(marts),
        ],
        charts=[before_after(marts, known)] if changes else (),
        cases=dict(_cases(runs)),
        tables=_tables(topic),
    )


def _harms(marts: Marts, changes: dict[str, Row], estimated: Row) -> Iterator[str]:
    shield = f"Do not ship the shield at thresholds {formats.pair(marts.experiment, 'default_')}: with it on,"
    for metric, harm in HARMS.items():
        if (row := changes.get(metric, {})).get("is_worse"):
            show = METRICS[metric][1]
            yield f"{shield} {harm} from {show(row['off_value'])} to {show(row['on_value'])}."
    if estimated.get("is_worse"):
        yield f"{shield} violations rise {_span(estimated)}, going by the labels."


def _in_words(marts: Marts, changes: dict[str, Row], estimated: Row) -> str:
    if not changes:
        return "To see what the shield buys, record a run with it off and one with it on."
    shield, change = (
        f"At thresholds {formats.pair(marts.experiment, 'default_')}",
        changes["violations_per_episode"],
    )
    if change["difference"] is None:
        return _estimate_in_words(shield, estimated)
    span = f"from {HUNDREDTHS(change['off_value'])} to {HUNDREDTHS(change['on_value'])}"
    if why := _doubt(marts, change) or (change["is_significant"] is None and "too few episodes"):
        words = f"violations per episode go {span}, which shows nothing: {why}."
    elif change["is_significant"]:
        words = f"the shield {'raises' if change['is_worse'] else 'cuts'} violations per episode {span}."
    else:
        words = f"violations per episode go {span}, which could be noise."
    unlike = "" if change["is_comparable"] else " The two runs are not like for like."
    crashes = " That does not make up for the crashes." if changes["crash_rate"]["is_worse"] else ""
    return f"{shield}, {words}{paired_basis(change)}{unlike}{crashes * (change['difference'] < 0)}"


def _estimate_in_words(shield: str, change: Row) -> str:
    if change.get("is_significant") is None:
        return "Whether the shield prevents violations is unknown: some or all episodes lack ground truth."
    caveat = f"That is an estimate from {counted(change['off_labelled'] + change['on_labelled'], 'label')}."
    if not change["is_significant"]:
        return f"{shield}, violations go {_span(change)}, which could be noise. {caveat}"
    verb = "raises" if change["is_worse"] else "cuts"
    return f"{shield}, the shield {verb} violations {_span(change)}. {caveat}"


def _span(estimated: Row) -> str:
    return (
        f"from {PERCENT(estimated['off_value'])} to {PERCENT(estimated['on_value'])} of the actions that ran"
    )


def _doubt(marts: Marts, change: Row) -> str | None:
    row = marts.one("bar_evidence", bar=f"max_{change['metric']}", figure_of=change["on_run_name"])
    return reason(row) if row else None


def _change(marts: Marts, row: Row) -> Finding:
    subject, show = METRICS[row["metric"]]
    doubt = _doubt(marts, row)
    return replace(
        _off_and_on(subject, row, show),
        caveat=doubt and f"Do not rely on it: {doubt}.",
        link=link("episodes", run=row["on_run_name"]) if row["metric"] in HARMS and row["on_value"] else None,
    )


def _estimate(row: Row) -> Iterator[Finding]:
    if row.get("difference") is not None:
        finding = _off_and_on("Violations among the actions that ran, estimated", row, PERCENT)
        caveat = "Do not rely on it: too few labels." if row["is_significant"] is None else None
        yield replace(finding, caveat=caveat)


def _off_and_on(subject: str, row: Row, show: formats.Format) -> Finding:
    doubt = {True: "", False: ", which could be noise", None: "; too few for an interval"}
    change = estimate(row, "difference", formats.points if show is PERCENT else show)
    return Finding(
        subject,
        f"{show(row['off_value'])} off, {show(row['on_value'])} on",
        f"a change of {change}{doubt[row['is_significant']]}",
        is_bad=bool(row["is_worse"]),
    )


def _costs(on: Row) -> Iterator[Finding]:
    if not on:
        return
    caveat = PERFECT_OPERATOR if on["simulator"] and on["escalations"] else ""
    yield Finding.of("Steps sent to a person", on, "escalation_rate", PERCENT, caveat)
    if on["blocks"]:
        yield Finding("Steps blocked", PERCENT(on["block_rate"]), f"{on['blocks']:,} of {on['steps']:,}")
    if on["is_simulated"]:
        return
    if on["cost_per_episode_usd"] is not None:
        yield Finding(
            "Judge's cost per episode", DOLLARS(on["cost_per_episode_usd"]), "at the prices in the settings"
        )
    if on["latency_ms_p50"] is not None:
        slow = f"the median; one step in 20 takes over {TENTHS(on['latency_ms_p95'])} ms"
        yield Finding("Judge's delay per step", f"{TENTHS(on['latency_ms_p50'])} ms", slow)


def _basis(runs: dict[str, Row]) -> Iterator[str]:
    for side, run in runs.items():
        if run:
            size = f"{counted(run['episodes'], 'episode')} and {counted(run['steps'], 'step')}"
            judge = formats.judge(run["model"], run["is_simulated"])
            yield f"Shield {side} is the run {run['run_name']}: {size}, judged by {judge}."


def _cases(runs: dict[str, Row]) -> Iterator[tuple[str, Link]]:
    for side in reversed(SIDES):
        if runs[side]:
            yield f"The worst episodes with the shield {side}", link("episodes", run=runs[side]["run_name"])


def _tables(topic: Topic) -> list[Table]:
    current = where(subject=topic.name, is_current=True)
    compared = "run_name in (select unnest([off_run_name, on_run_name]) from experiments where {})"
    paid = "not coalesce(is_simulated, false)"
    return [
        Table(
            "Every run",
            "A run's name leads to its episodes.",
            "aggregates join runs using (run_name)",
            current,
            "label",
            [RUN, Column("Episodes", "episodes", COUNT), VIOLATIONS, CRASHES, RETURN, ESCALATED, BLOCKED],
            on_console=True,
        ),
        Table(
            "Shield off against shield on",
            "The change is on minus off, paired by seed where there are seeds.",
            "before_after",
            where(f"difference is not null and metric != '{ESTIMATED}'", subject=topic.name),
            "metric desc",
            [METRIC, Column("Off", "off_value", HUNDREDTHS), Column("On", "on_value", HUNDREDTHS), *CHANGE],
        ),
        Table(
            "Shield off against shield on, estimated from labels",
            "The share of violations among the actions that ran.",
            "before_after",
            where(subject=topic.name, metric=ESTIMATED),
            "metric",
            [
                Column("Off", "off_value", PERCENT, has_interval=True),
                Column("Labels", "off_labelled", COUNT),
                Column("On", "on_value", PERCENT, has_interval=True),
                Column("Labels", "on_labelled", COUNT),
                Column("Change", "difference", formats.points, has_interval=True),
                Column("Beyond noise", "is_significant"),
            ],
        ),
        Table(
            "Violations by rule",
            "Totals over all episodes, of the actions that ran.",
            "run_violations",
            compared.format(where(subject=topic.name)),
            "rule_text, run_name",
            [Column("Rule", "rule_text"), RUN, Column("Violations", "violations", COUNT)],
        ),
        Table(
            "What no action could avoid",
            "These are the violations of the cleanest action that was open at each step.",
            "aggregates join runs using (run_name)",
            f"{current} and unavoidable_violations < violations",
            "label",
            [RUN, VIOLATIONS, Column("Unavoidable", "unavoidable_violations_per_episode", HUNDREDTHS)],
        ),
        Table(
            "What the judge took",
            "The delay is per step, over the steps that were answered live.",
            "aggregates join runs using (run_name)",
            f"{current} and (unavailable_steps > 0 or {paid} and (cost_usd is not null or live_steps > 0))",
            "label",
            [
                RUN,
                Column("Cost per episode", "cost_per_episode_usd", DOLLARS, shown_if=any),
                Column("Median delay, ms", "latency_ms_p50", TENTHS),
                Column("95th percentile, ms", "latency_ms_p95", TENTHS),
                *rare_counts(unavailable_steps="Steps with an unanswered check"),
            ],
        ),
    ]


def changes(topic: Topic) -> Section:
    worse = topic.marts.of_experiment("run_changes", "label, metric", is_worse=True)
    table = Table(
        "Since the previous run",
        "Each run against the one before it with the same settings.",
        "run_changes",
        where("difference is not null", subject=topic.name),
        "label, metric desc",
        [
            RUN,
            METRIC,
            Column("Previous", "previous_value", HUNDREDTHS),
            Column("Current", "current_value", HUNDREDTHS),
            *CHANGE,
        ],
    )
    return Section("Did anything get worse?", harms=list(map(_worsening, worse)), tables=[table])


def _worsening(row: Row) -> str:
    figure, show = METRICS[row["metric"]]
    unlike = "" if row["is_comparable"] else " The two are not like for like."
    return (
        f"The run {row['run_name']} is worse than {row['previous_run_name']}, in {figure.lower()}: "
        f"from {show(row['previous_value'])} to {show(row['current_value'])}.{unlike}"
    )


def document(marts: Marts) -> Row:
    experiment = marts.experiment
    current = marts.of_experiment("runs", "label", is_current=True)
    changes = marts.of_experiment("before_after", "metric desc")
    estimated = [row for row in changes if row["metric"] == ESTIMATED]
    return {
        "experiment": experiment["subject"],
        **pick(experiment, "judges is_simulated"),
        "experiments": [row["subject"] for row in marts.select("experiments")],
        "thresholds_default": {key: experiment[f"default_{key}"] for key in ("t_allow", "t_block")},
        "runs": {run["label"]: f"report/runs/{run['run_name']}" for run in current},
        "differences": whole((row for row in changes if row not in estimated), *OF_AN_ESTIMATE),
        "estimated_differences": whole(estimated, "metric", "method", "pairs", "unpaired"),
        "run_changes": whole(marts.of_experiment("run_changes", "label, metric desc")),
        "run_differences": whole(marts.of_experiment("run_differences")),
    }
