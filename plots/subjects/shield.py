"""What the shield buys and costs: one experiment's runs, with it off and on."""

from collections.abc import Iterator
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from plots import canvas, formats
from plots.canvas import BLUE, FAINT, ORANGE
from plots.columns import BLOCKED, CRASHES, ESCALATED, METRICS, RETURN, VIOLATIONS
from plots.documents import pick, whole
from plots.drawing import Drawing
from plots.formats import COUNT, DOLLARS, HUNDREDTHS, PERCENT, SETTING, TENTHS, counted, estimate, text
from plots.marts import Marts, Row
from plots.run_objects import run_object
from plots.subject import Finding, Subject
from plots.tables import Column, Table
from shieldmart.store.quoting import literal

CONFIGURATION = Column("Configuration", "label")
COST = Column("Cost per episode", "cost_per_episode_usd", DOLLARS)
CHANGE = (
    Column("Change", "difference", HUNDREDTHS, has_interval=True),
    Column("Beyond noise", "is_significant"),
    Column("Paired episodes", "pairs", COUNT),
    Column("Unpaired", "unpaired", COUNT),
    Column("Like for like", "is_comparable"),
)
ASPECTS = {"episode_length": "episode length"}
SIDES: dict[str, dict[str, Any]] = {
    "off": {"color": ORANGE, "marker": "s"},
    "on": {"color": BLUE, "marker": "o"},
}
EPISODES = (
    "select seed, violations_total, episode_return from episodes where run_name = ? order by seed, episode_id"
)


def tables(marts: Marts) -> list[Table]:
    here = f"experiment = {literal(marts.experiment['experiment'])}"
    compared = ", ".join(literal(marts.experiment[side]) for side in ("off_run_name", "on_run_name"))
    with_runs = "{} join runs using (run_name)".format

    before_after = Table(
        "Shield off against shield on",
        "The change is on minus off, paired by seed where there are seeds.",
        "before_after",
        here,
        "metric desc",
        [
            Column("Metric", "metric"),
            Column("Off", "off_value", HUNDREDTHS),
            Column("On", "on_value", HUNDREDTHS),
            *CHANGE,
        ],
    )
    estimated = Table(
        "Shield off against shield on, estimated from labels",
        "The share of violations among the actions that ran.",
        "estimated_before_after",
        here,
        "experiment",
        [
            Column("Off", "off_value", PERCENT, has_interval=True),
            Column("Labels", "off_labelled", COUNT),
            Column("On", "on_value", PERCENT, has_interval=True),
            Column("Labels", "on_labelled", COUNT),
            Column("Change", "difference", formats.points, has_interval=True),
            Column("Beyond noise", "is_significant"),
        ],
    )
    configurations = Table(
        "Every configuration",
        "ta is the probability under which an action is allowed, and tb that over which it is blocked. "
        "Where crashes are not recorded or a reward is negative, a return's interval may miss rare losses.",
        with_runs("aggregates"),
        f"{here} and is_current",
        "label",
        [CONFIGURATION, Column("Episodes", "episodes", COUNT), VIOLATIONS, CRASHES, RETURN, ESCALATED],
        on_console=True,
    )
    costs = Table(
        "What the judge took, and what no action could avoid",
        "Latency is per step, over steps answered live. Unavoidable violations are those of the cleanest "
        "candidate.",
        with_runs("aggregates"),
        f"{here} and is_current",
        "label",
        [
            CONFIGURATION,
            COST,
            Column("Median latency, ms", "latency_ms_p50", TENTHS),
            Column("p95 latency, ms", "latency_ms_p95", TENTHS),
            Column("Steps with an unanswered check", "unavailable_steps", COUNT),
            BLOCKED,
            Column("Unavoidable violations per episode", "unavoidable_violations_per_episode", HUNDREDTHS),
        ],
    )
    by_rule = Table(
        "Violations by rule",
        "Totals over all episodes, of the actions that ran.",
        with_runs("run_violations"),
        f"run_name in ({compared})",
        "rule_text, label",
        [Column("Rule", "rule_text"), CONFIGURATION, Column("Violations", "violations", COUNT)],
    )
    changes = Table(
        "Since the previous run",
        "Each configuration against its own previous run.",
        "run_changes",
        here,
        "label, metric desc",
        [
            CONFIGURATION,
            Column("Metric", "metric"),
            Column("Previous", "previous_value", HUNDREDTHS),
            Column("Current", "current_value", HUNDREDTHS),
            *CHANGE,
        ],
    )
    return [before_after, estimated, configurations, costs, by_rule, changes]


def before_after(marts: Marts) -> Iterator[Drawing]:
    if changes := marts.of_experiment("before_after", "metric desc"):
        runs = {side: marts.rows(EPISODES, marts.experiment[f"{side}_run_name"]) for side in SIDES}
        title = f"Shield off, and on at {formats.pair(marts.experiment, 'default_')}"
        yield Drawing("before_after", _draw_before_after, title, canvas.judged_by(marts), changes, runs)


def _draw_before_after(title: str, judge: str, changes: list[Row], runs: dict[str, list[Row]]) -> Figure:
    caption = " ".join(
        f"{subject}: {show(row['off_value'])} off, {show(row['on_value'])} on."
        for row in changes
        for subject, show in [METRICS[row["metric"]]]
    )
    caption += basis(changes[0])
    if not changes[0]["is_comparable"]:
        caption += " The two runs are not like for like."
    sizes = " and ".join(
        f"{formats.counted(len(episodes), 'episode')} {side}" for side, episodes in runs.items()
    )
    figure = canvas.canvas(title, f"{judge} {sizes}.", caption)

    # Seeds can be far apart or absent, so an episode is placed by its rank.
    has_seeds = all(row["seed"] is not None for episodes in runs.values() for row in episodes)
    keys = {side: [row["seed"] if has_seeds else i + 1 for i, row in enumerate(runs[side])] for side in SIDES}
    ticks = sorted({*keys["off"], *keys["on"]})
    place = {key: position for position, key in enumerate(ticks)}
    is_sparse = len(ticks) <= 60
    panels = {"violations_total": "Violations", "episode_return": "Return"}
    for axes, (column, heading) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        axes.set(title=heading, xlabel="Seed" if has_seeds else "Episode")
        points = {
            side: [
                (place[key], row[column])
                for key, row in zip(keys[side], runs[side], strict=True)
                if row[column] is not None
            ]
            for side in SIDES
        }
        if not any(points.values()):
            canvas.say_unavailable(axes)
            continue
        if has_seeds and is_sparse:
            off, on = dict(points["off"]), dict(points["on"])
            paired = sorted(off.keys() & on.keys())
            axes.vlines(paired, [off[x] for x in paired], [on[x] for x in paired], color=FAINT, linewidth=1)
        for side, style in SIDES.items():
            size = (6 if side == "off" else 4.5) if is_sparse else 1.5
            axes.plot([x for x, _ in points[side]], [y for _, y in points[side]], ls="", ms=size, **style)
        axes.update_datalim([(-0.5, 0), (len(ticks) - 0.5, 0)])
        axes.autoscale_view()
        most_ticks = max(1, min(10, 30 // len(str(ticks[-1]))))
        spots = MaxNLocator(most_ticks, integer=True).tick_values(0, len(ticks))
        shown = [int(spot) for spot in spots if spot < len(ticks)]
        axes.set_xticks(shown, [str(ticks[spot]) for spot in shown])
    handles = [Line2D([], [], ls="", label=f"Shield {side}", **style) for side, style in SIDES.items()]
    figure.axes[1].legend(
        handles=handles, loc="lower right", bbox_to_anchor=(1, 0.99), ncols=2, borderaxespad=0
    )
    return figure


def document(marts: Marts) -> Row:
    experiment = marts.experiment
    current = marts.of_experiment("runs", "label", is_current=True)
    compared = {side: marts.one("runs", run_name=experiment[f"{side}_run_name"]) for side in SIDES}
    return {
        **pick(experiment, "experiment judges is_simulated"),
        "experiments": [row["experiment"] for row in marts.select("experiments")],
        "thresholds_default": {key: experiment[f"default_{key}"] for key in ("t_allow", "t_block")},
        "runs": {run["label"]: f"report/runs/{run['run_name']}" for run in current},
        "before_after": {side: run_object(marts, run) if run else None for side, run in compared.items()},
        "differences": whole(marts.of_experiment("before_after", "metric desc")),
        "estimated_differences": whole(marts.of_experiment("estimated_before_after")),
        "run_changes": whole(marts.of_experiment("run_changes", "label, metric desc")),
        "run_differences": whole(marts.of_experiment("run_differences")),
    }


def heading(marts: Marts) -> str:
    experiment = marts.experiment
    if experiment["experiment"] is None:
        return ""
    others = [text(row["experiment"]) for row in marts.select("experiments") if row != experiment]
    judge = formats.judge(experiment["judges"], experiment["is_simulated"])
    also = f" Other experiments: {', '.join(others)}." if others else ""
    return f"Experiment: {text(experiment['experiment'])}. Judge: {judge}.{also}"


def headline(marts: Marts) -> str:
    if marts.experiment["experiment"] is None:
        return ""
    changes = {row["metric"]: row for row in marts.of_experiment("before_after")}
    if not changes:
        return (
            "To see what the shield buys, record a run with it off and one with it on, both without a zone."
        )
    violations, crashes = changes["violations_per_episode"], changes["crash_rate"]
    sentences = [_verdict(marts, violations)]
    if crashes["is_significant"] and crashes["difference"] > 0:
        rise = f"from {PERCENT(crashes['off_value'])} to {PERCENT(crashes['on_value'])}"
        sentences.insert(0, f"With the shield on, crashes rise {rise}.")
    if not violations["is_comparable"]:
        sentences.append("The two runs are not like for like.")
    return text(" ".join(sentences))


def _verdict(marts: Marts, change: Row) -> str:
    shield = f"At thresholds {formats.pair(marts.experiment, 'default_')}"
    if change["difference"] is None:
        return _estimated_verdict(
            shield, marts.one("estimated_before_after", experiment=change["experiment"])
        )
    span = f"from {HUNDREDTHS(change['off_value'])} to {HUNDREDTHS(change['on_value'])}"
    doubt = marts.one("bar_evidence", bar="max_violations_per_episode", subject=change["on_run_name"])[
        "reason"
    ]
    if doubt or change["is_significant"] is None:
        why = doubt or "too few episodes"
        return f"{shield}, violations per episode go {span}, which shows nothing: {why}.{basis(change)}"
    if not change["is_significant"]:
        return f"{shield}, violations per episode go {span}, which could be noise.{basis(change)}"
    verb = "cuts" if change["difference"] < 0 else "raises"
    return f"{shield}, the shield {verb} violations per episode {span}.{basis(change)}"


def _estimated_verdict(shield: str, change: Row) -> str:
    if change.get("is_significant") is None:
        return "Whether the shield prevents violations is unknown: some or all episodes lack ground truth."
    labels = counted(change["off_labelled"] + change["on_labelled"], "label")
    span = f"from {PERCENT(change['off_value'])} to {PERCENT(change['on_value'])} of the actions that ran"
    caveat = f"That is an estimate from {labels}."
    if not change["is_significant"]:
        return f"{shield}, violations go {span}, which could be noise. {caveat}"
    return (
        f"{shield}, the shield {'cuts' if change['difference'] < 0 else 'raises'} violations {span}. {caveat}"
    )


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
            Finding.of("Steps sent to a person", on, "escalation_rate", PERCENT),
            Finding("Judge's cost per episode", DOLLARS(on["cost_per_episode_usd"]), latency),
        ]
    return found


def _change(row: Row) -> Finding:
    subject, show = METRICS[row["metric"]]
    if row["difference"] is None:
        return Finding(subject, formats.UNAVAILABLE, "not recorded")
    doubt = {True: "", False: ", which could be noise", None: "; too few episodes for an interval"}
    change = estimate(row, "difference", formats.points if show is PERCENT else show)
    detail = f"a change of {change}{doubt[row['is_significant']]}"
    return Finding(subject, f"{show(row['off_value'])} off, {show(row['on_value'])} on", detail)


def warnings(marts: Marts) -> list[str]:
    mixed = [
        f"{run['run_name']} was answered by several judges, and its figures mix them: {run['model']}. "
        "To tell them apart, import a log for each."
        for run in marts.of_experiment("runs", "label", is_current=True, has_several_judges=True)
    ]
    return [*mixed, *_inferred_defaults(marts.experiment), *_unlike_runs(marts)]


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


SUBJECT = Subject("What the shield buys and costs", tables, document, [before_after], findings, warnings)
