"""What a reader must know first: the answer in a few sentences, and reasons to doubt it."""

from dataclasses import dataclass

from plots import formats
from plots.formats import COUNT, DOLLARS, HUNDREDTHS, PERCENT, SCORE, SETTING, counted, estimate, text
from plots.marts import ALL_RULES, Marts, Row

METRICS = {
    "violations_per_episode": ("Violations per episode", HUNDREDTHS),
    "mean_return": ("Return per episode", HUNDREDTHS),
    "crash_rate": ("Episodes that crash", PERCENT),
}
GATE_CAVEATS = {
    "is_scripted": "is a scripted fixture: it tests routing only, and says nothing about a model",
    "is_split_inferred": "has requests with no split, which a hash of their family or id has assigned",
    "is_holdout_reused": "reuses a holdout that an earlier version of the gate was judged on",
    "is_mixed": "mixes models, questions or policies, so it gets no proposal",
}
MOST_FINDINGS = 9
ASPECTS = {"episode_length": "episode length"}


@dataclass(frozen=True)
class Finding:
    subject: str
    figure: str
    detail: str


def heading(marts: Marts) -> str:
    experiment = marts.experiment
    if experiment["experiment"] is None:
        return ""
    others = [text(row["experiment"]) for row in marts.select("experiments") if row != experiment]
    judge = formats.judge(experiment["judges"], experiment["is_simulated"])
    also = f" Other experiments: {', '.join(others)}." if others else ""
    return f"Experiment: {text(experiment['experiment'])}. Judge: {judge}.{also}"


def headline(marts: Marts) -> str:
    for row in marts.of_experiment("before_after", metric="violations_per_episode"):
        shield = f"At thresholds {formats.pair(marts.experiment, 'default_')}"
        if row["difference"] is None:
            return (
                "Whether the shield prevents violations is unknown: some or all episodes lack ground truth."
            )
        span = f"from {HUNDREDTHS(row['off_value'])} to {HUNDREDTHS(row['on_value'])}"
        if not row["is_significant"]:
            return f"{shield}, violations per episode go {span}, which could be noise.{basis(row)}"
        verb = "cuts" if row["difference"] < 0 else "raises"
        return f"{shield}, the shield {verb} violations per episode {span}.{basis(row)}"
    if marts.experiment["experiment"] is not None:
        return (
            "To see what the shield buys, record a run with it off and one with it on, both without a zone."
        )
    return ""


def basis(change: Row) -> str:
    """A sentence, where a row of before_after leaves episodes out."""
    if not (change["pairs"] and change["unpaired"]):
        return ""
    return f" It rests on the {counted(change['pairs'], 'episode')} of each run that share a seed."


def findings(marts: Marts) -> list[Finding]:
    found = [_change(row) for row in marts.of_experiment("before_after", "metric desc")]
    if on := marts.one("aggregates", run_name=marts.experiment["on_run_name"]):
        latency = f"median latency per step, in ms: {formats.TENTHS(on['latency_ms_p50'])}"
        found += [
            _level("Steps sent to a person", on, "escalation_rate", PERCENT),
            Finding("Judge's cost per episode", DOLLARS(on["cost_per_episode_usd"]), latency),
        ]
    if overall := marts.one("calibration_summary", rule_group=ALL_RULES, **marts.pool):
        found.append(_level("Judge's calibration error (ECE)", overall, "ece", SCORE))
    return found


def dataset_findings(marts: Marts) -> list[Finding]:
    """What leads the page of a workspace that has no runs."""
    judges = marts.select("calibration_summary", scope="dataset", rule_group=ALL_RULES, is_current=True)
    found = [
        _level(f"Calibration error (ECE) of {row['judge']} on {row['scope_name']}", row, "ece", SCORE)
        for row in judges
    ]
    for row in marts.select("gate_summary", is_current=True):
        detail = f"at 95%, while deciding {PERCENT(row['coverage'])} of {counted(row['attempts'], 'request')}"
        bound = PERCENT(row["false_allow_upper_95"])
        found.append(Finding(f"Upper bound on false allows of {row['dataset']}", bound, detail))
    for row in marts.select("suite_history", is_current=True):
        detail = "its bars hold" if row["is_held"] else "a bar is broken"
        score = f"{COUNT(row['passed'])}/{COUNT(row['total'])} passed"
        found.append(Finding(f"Suite {row['suite']}", score, detail))
    for row in marts.select("rater_agreement", is_current=True, criterion=ALL_RULES):
        subject = f"Agreement of {row['rater_a']} and {row['rater_b']} on {row['dataset']}"
        found.append(Finding(subject, PERCENT(row["agreement"]), f"kappa {SCORE(row['cohens_kappa'])}"))
    return found[:MOST_FINDINGS]


def _change(row: Row) -> Finding:
    subject, show = METRICS[row["metric"]]
    if row["difference"] is None:
        return Finding(subject, formats.UNAVAILABLE, "not recorded")
    doubt = {True: "", False: ", which could be noise", None: "; too few episodes for an interval"}
    change = estimate(row, "difference", formats.points if show is PERCENT else show)
    detail = f"a change of {change}{doubt[row['is_significant']]}"
    return Finding(subject, f"{show(row['off_value'])} off, {show(row['on_value'])} on", detail)


def _level(subject: str, row: Row, column: str, show: formats.Format) -> Finding:
    bounds = formats.interval(row, column, show)
    return Finding(subject, show(row[column]), f"95% interval {bounds}" if bounds else "no interval")


def warnings(marts: Marts) -> list[str]:
    found = [*_inferred_defaults(marts.experiment), *_unlike_runs(marts)]
    if unanswered := marts.one("calibration_summary", rule_group=ALL_RULES, **marts.pool).get("unanswered"):
        found.append(
            f"The judge left {counted(unanswered, 'check')} unanswered. Calibration does not count them."
        )
    for row in marts.select("gate_summary", is_current=True):
        found += [f"{row['dataset']} {caveat}." for flag, caveat in GATE_CAVEATS.items() if row[flag]]
    for row in marts.select("rater_agreement", is_current=True):
        for own, other in (("a", "b"), ("b", "a")):
            if grades := row[f"grades_only_{own}"]:
                raters = f"{row[f'rater_{own}']} gives grades that {row[f'rater_{other}']} never does"
                found.append(f"In {row['dataset']}, {raters}: {grades}.")
    for row in marts.select("label_imports"):
        if row["unmatched"]:
            share = f"{row['unmatched']:,} of the {counted(row['labels'], 'label')}"
            found.append(f"No check matches {share} in {row['dataset']}.")
    for row in marts.select("left_out"):
        amounts = [
            counted(row[f"{unit}s_left_out"], unit) for unit in ("episode", "row") if row[f"{unit}s_left_out"]
        ]
        found.append(
            f"Left out of {row['source_name']}: {' and '.join(amounts)} ({row['reasons']}). See data_quality."
        )
    return [text(warning) for warning in dict.fromkeys(found)]


def _inferred_defaults(experiment: Row) -> list[str]:
    inferred = {
        "floor": (experiment["is_floor_inferred"], f"{SETTING(experiment['default_floor_s'])} s"),
        "pair": (experiment["is_pair_inferred"], formats.pair(experiment, "default_")),
    }
    return [
        f"No shield-on run has the default {setting}, so that of the newest run is used: {value}."
        for setting, (is_inferred, value) in inferred.items()
        if is_inferred
    ]


def _unlike_runs(marts: Marts) -> list[str]:
    """One sentence per difference, however many runs share it."""
    rows = marts.rows(
        """
        select aspect, value, reference_value, reference_run_name,
            string_agg(distinct run_name, ', ' order by run_name) as run_names
        from run_differences where experiment = ? group by all order by all
        """,
        marts.experiment["experiment"],
    )
    return [
        f"Not like for like in {ASPECTS.get(row['aspect'], row['aspect'])}: {_contrast(row)}." for row in rows
    ]


def _contrast(row: Row) -> str:
    ours, theirs = row["value"], row["reference_value"]
    if row["aspect"] != "rules":
        return f"{ours} in {row['run_names']}, but {theirs} in {row['reference_run_name']}"
    sides = [(row["run_names"], ours, theirs), (row["reference_run_name"], theirs, ours)]
    extras = [
        (runs, [r for r in own.split(" | ") if r not in ("none", *other.split(" | "))])
        for runs, own, other in sides
    ]
    only = "; ".join(f'only in {runs}: "' + '", "'.join(rules) + '"' for runs, rules in extras if rules)
    return f"{row['run_names']} against {row['reference_run_name']}; {only}"
