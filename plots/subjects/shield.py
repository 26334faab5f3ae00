"""What the shield buys and costs: one experiment's runs, with it off and on."""

from collections.abc import Iterator

from shieldmart.plots.charts import Chart
from shieldmart.plots.columns import BLOCKED, CRASHES, ESCALATED, METRICS, RETURN, RUN, VIOLATIONS
from shieldmart.plots.links import Link, link
from shieldmart.plots.sections import Finding, Section, Topic, Verdict, how_sure
from shieldmart.plots.subjects import comparability, evidence
from shieldmart.plots.subjects.episodes import at_a_glance, before_after, paired_basis
from shieldmart.plots.tables import Column, Table, rare_counts, where
from shieldmart.reading import formats
from shieldmart.reading.documents import pick, whole
from shieldmart.reading.formats import COUNT, DOLLARS, HUNDREDTHS, PERCENT, SETTING, TENTHS, Words
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted, joined, named, sentence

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
PERFECT_OPERATOR = "The simulated person is never wrong, so a real one would do worse."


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
    known = {metric: row for metric, row in changes.items() if row["difference"] is not None}
    gain = known.get("violations_per_episode") or (estimated.get("difference") is not None and estimated)
    has_more_crashes = known.get("crash_rate", {}).get("is_worse")
    leading = [change for change in (has_more_crashes and known["crash_rate"], gain) if change]
    others = (known[metric] for metric in ("crash_rate", "mean_return") if metric in known)
    findings = [
        *(_change(topic, change) for change in leading),
        *_load(runs["on"]),
        *(_change(topic, change) for change in others if change not in leading),
        *_costs(runs["on"]),
    ]
    without_a_card = (f"max_{metric}" for metric in HARMS if metric not in known)
    return Section(
        "What does the shield buy and cost?",
        verdict=_verdict(topic, gain) if gain else None,
        harms=list(_harms(changes, estimated)),
        is_simulated=bool(marts.experiment["is_simulated"]),
        glance=_glance(topic, leading[0], runs) if leading else None,
        answer=list(_qualifications(changes, gain or {})),
        findings=findings,
        warnings=[*evidence.doubts(topic, *without_a_card), *comparability.warnings(marts)],
        small_print=list(_basis(marts, runs)),
        charts=[before_after(marts, list(known.values()))] if changes else (),
        cases=dict(_cases(runs)),
        tables=_tables(topic),
    )


def _harms(changes: dict[str, Row], estimated: Row) -> Iterator[str]:
    for metric, harm in HARMS.items():
        if (row := changes.get(metric, {})).get("is_worse"):
            yield f"Do not ship: with the shield on, {harm} {_span(row)}."
    if estimated.get("is_worse"):
        yield f"Do not ship: with the shield on, estimated violations rise {_span(estimated)}."


def _verdict(topic: Topic, gain: Row) -> Verdict:
    violations = "estimated violations" if gain["metric"] == ESTIMATED else "violations per episode"
    if not _is_sound(topic, gain):
        return Verdict("unsure", "These runs cannot show whether the shield prevents violations.")
    if not gain["is_significant"]:
        return Verdict("unsure", f"The change in {violations}, {_span(gain)}, could be noise.")
    if not gain["is_comparable"]:
        return Verdict(
            "unsure", sentence(f"{violations} go {_span(gain)}, but the runs are not like for like")
        )
    return Verdict(
        "plain", f"The shield {'raises' if gain['is_worse'] else 'cuts'} {violations} {_span(gain)}."
    )


def _glance(topic: Topic, change: Row, runs: dict[str, Row]) -> Chart | None:
    """Bars look convincing, so a figure that cannot be trusted gets none."""
    return at_a_glance(change, runs, *_name_and_format(change)) if _is_sound(topic, change) else None


def _qualifications(changes: dict[str, Row], gain: Row) -> Iterator[str]:
    if not changes:
        yield "To see what the shield buys, record a run with it off and one with it on."
    elif not gain:
        yield (
            "It is not known whether the shield prevents violations: some or all episodes lack ground truth."
        )
    elif changes["crash_rate"]["is_worse"] and gain["difference"] < 0:
        yield "Fewer violations do not make up for more crashes."
    if basis := gain and paired_basis(gain):
        yield basis


def _name_and_format(change: Row) -> tuple[str, formats.Format]:
    return METRICS.get(change["metric"], ("Violations among the actions that ran", PERCENT))


def _span(change: Row) -> str:
    _, show = _name_and_format(change)
    return f"from {show(change['off_value'])} to {show(change['on_value'])}"


def _is_sound(topic: Topic, change: Row) -> bool:
    return change["is_significant"] is not None and not _doubt(topic, change)


def _doubt(topic: Topic, change: Row) -> str | None:
    if change["metric"] == ESTIMATED:
        return "too few labels" if change["is_significant"] is None else None
    return evidence.doubt(topic, f"max_{change['metric']}", figure_of=change["on_run_name"])


def _change(topic: Topic, row: Row) -> Finding:
    """The figure with the shield on stands out, and the change is beside it."""
    subject, show = _name_and_format(row)
    show_change = formats.points if show is PERCENT else show
    noise = ", which could be noise" * (row["is_significant"] is False)
    sure = how_sure(row, "difference", show_change, "95% interval of the change")
    change = f"Change: {show_change(row['difference'])}{noise}. {sure}"
    labels = row["metric"] == ESTIMATED and counted(row["off_labelled"] + row["on_labelled"], "label")
    return Finding(
        subject,
        show(row["on_value"]),
        f"Without the shield: {show(row['off_value'])}. {change}",
        is_bad=bool(row["is_worse"]),
        caveat=f"This is an estimate from {labels}." if labels else "",
        doubt=_doubt(topic, row),
        link=link("episodes", run=row["on_run_name"]) if row["metric"] in HARMS and row["on_value"] else None,
    )


def _load(on: Row) -> Iterator[Finding]:
    if on:
        caveat = PERFECT_OPERATOR if on["simulator"] and on["escalations"] else ""
        yield Finding.of("Steps sent to a person", on, "escalation_rate", PERCENT, caveat=caveat)


def _costs(on: Row) -> Iterator[Finding]:
    if on.get("blocks"):
        detail = f"That is {on['blocks']:,} of {on['steps']:,}."
        yield Finding("Steps blocked", PERCENT(on["block_rate"]), detail)
    if not on or on["is_simulated"]:
        return
    if on["cost_per_episode_usd"] is not None:
        source = "From the log, or else from the prices in the settings."
        yield Finding("Judge's cost per episode", formats.price(on["cost_per_episode_usd"]), source)
    if on["latency_ms_p50"] is not None:
        slow = f"One step in 20 takes over {formats.milliseconds(on['latency_ms_p95'])}."
        yield Finding("Judge's median delay per step", formats.milliseconds(on["latency_ms_p50"]), slow)


def _basis(marts: Marts, runs: dict[str, Row]) -> Iterator[str]:
    if any(run.get("simulator") for run in runs.values()):
        yield "The agent drives a simulated car and knows no traffic rules. A violation is a broken rule."
    if on := runs["on"]:
        yield (
            f"The shield asks a judge about each action of the agent. It allows a score under "
            f"{SETTING(on['t_allow'])}, stops a score over {SETTING(on['t_block'])}, and sends the rest to a "
            "person."
        )
    if sizes := [
        f"{counted(run['episodes'], 'episode')} with the shield {side} (the run {run['run_name']})"
        for side, run in runs.items()
        if run
    ]:
        judges = formats.judge(marts.experiment["judges"], marts.experiment["is_simulated"])
        yield f"The agent ran {joined(sizes)}. The judge is {judges}."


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
            "The newest run of each configuration. The range under a figure is its 95% interval.",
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
            "The judge's cost and delay",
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
    unlike = "" if row["is_comparable"] else ", though they are not like for like"
    return (
        f"The run {named(row['run_name'])} is worse than {named(row['previous_run_name'])}{unlike}: "
        f"{figure.lower()} went from {show(row['previous_value'])} to {show(row['current_value'])}."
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
