"""What each threshold pair and each floor trades: measured by running it, or estimated by the replay."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from plots import canvas, formats
from plots.canvas import BLUE, FAINT, MUTED, ORANGE, SURFACE
from plots.columns import BLOCKED, CRASHES, ESCALATED, METRICS, RETURN, VIOLATIONS
from plots.documents import operator_answers, pick, whole
from plots.drawing import Drawing
from plots.formats import COUNT, HUNDREDTHS, PERCENT, SETTING
from plots.marts import Marts, Row
from plots.subject import Subject
from plots.tables import Column, Table
from shieldmart.store.quoting import literal

PAIR = (Column("Allow under", "t_allow", SETTING), Column("Block over", "t_block", SETTING))
OPERATOR_LOAD = "Steps escalated to a person"
SWEEP = """label t_allow t_block violations_per_episode escalation_rate all_blocked_rate conflict_rate
    floored_rate crash_rate mean_return cost_per_episode_usd is_dominated block_rate"""
FLOOR = "label crash_rate violations_per_episode mean_return escalation_rate floored_rate floor_all_rate"


def tables(marts: Marts) -> list[Table]:
    here = f"experiment = {literal(marts.experiment['experiment'])}"
    sweep = Table(
        "Measured threshold pairs",
        "A pair is dominated when another is no worse on violations, crashes, escalations and blocks, and "
        "better on one.",
        "sweep",
        here,
        "t_allow, t_block",
        [*PAIR, VIOLATIONS, ESCALATED, BLOCKED, CRASHES, RETURN, Column("Dominated", "is_dominated")],
    )
    replay = Table(
        "The frontier of the replay",
        "Recorded steps decided again, one by one, at 231 pairs. No other pair is as good on escalations, "
        "blocks and unsafe actions, and better on one. A rerun would visit other states, so confirm a pair "
        "by running it.",
        "threshold_replay",
        f"run_name = {literal(marts.replayed_run.get('run_name'))} and is_on_frontier",
        "escalations, t_allow, t_block",
        [
            *PAIR,
            Column("Steps escalated", "escalation_rate", PERCENT),
            BLOCKED,
            Column("Unsafe actions", "unsafe_actions", COUNT),
            Column("Of steps", "steps", COUNT),
        ],
    )
    floors = Table(
        "The physics floor",
        "The floor removes actions whose time to collision is under it, before the judge has a say.",
        "floor_sweep",
        here,
        "t_allow, t_block, floor_s",
        [
            *PAIR,
            Column("Floor, s", "floor_s", SETTING),
            CRASHES,
            VIOLATIONS,
            Column("Steps floored", "floored_rate", PERCENT),
        ],
    )
    return [sweep, replay, floors]


def tradeoff(marts: Marts) -> Iterator[Drawing]:
    rows = marts.of_experiment("sweep", "t_allow, t_block")
    if not rows:
        return
    known = [row for row in rows if row["violations_per_episode"] is not None]
    subtitle = f"{canvas.judged_by(marts)} {canvas.episodes_each(rows)}"
    if known:
        off = marts.one("aggregates", run_name=marts.experiment["off_run_name"])
        yield Drawing("tradeoff", _against_violations, known, subtitle, off)
    else:
        yield Drawing("tradeoff", _load_alone, rows, subtitle)


def _against_violations(rows: list[Row], subtitle: str, off: Row) -> Figure:
    caption = "Each point is a run, labelled t_allow/t_block. Bars are 95% intervals."
    if any(row["is_dominated"] for row in rows):
        caption += " A hollow pair is dominated: another is no worse on these two, crashes and blocks."
    if blocking := [f"{formats.pair(row)} {PERCENT(row['block_rate'])}" for row in rows if row["block_rate"]]:
        caption += f" Steps blocked: {', '.join(blocking)}."
    if off:
        caption += (
            f" With the shield off: {HUNDREDTHS(off['violations_per_episode'])} violations per episode."
        )
    figure = canvas.canvas("Violations against operator load", subtitle, caption, 4.4)
    axes = figure.subplots()
    xs, ys = ([row[column] for row in rows] for column in ("escalation_rate", "violations_per_episode"))
    errors = canvas.error_bars(rows, "violations_per_episode"), canvas.error_bars(rows, "escalation_rate")
    axes.errorbar(xs, ys, *errors, ls="", color=BLUE, alpha=0.4, elinewidth=1, capsize=2)
    faces = [SURFACE if row["is_dominated"] else BLUE for row in rows]
    axes.scatter(xs, ys, s=46, c=faces, edgecolors=BLUE, linewidths=1.5, zorder=3, clip_on=False)
    axes.set(xlabel=OPERATOR_LOAD, ylabel="Violations per episode")
    axes.set(
        xlim=(0, min(1, max(axes.get_xlim()[1] * 1.05, 0.05))), ylim=(0, max(axes.get_ylim()[1] * 1.05, 0.1))
    )
    axes.xaxis.set_major_formatter(canvas.percent())
    canvas.label_points(figure, axes, list(zip(map(formats.pair, rows), xs, ys, strict=True)))
    return figure


def _load_alone(rows: list[Row], subtitle: str) -> Figure:
    caption = "Violations are n/a: the records hold no ground truth. Bars are 95% intervals."
    figure = canvas.canvas("Operator load by thresholds", subtitle, caption, 1.2 + 0.3 * len(rows))
    axes = figure.subplots()
    rates, errors = [row["escalation_rate"] for row in rows], canvas.error_bars(rows, "escalation_rate")
    axes.errorbar(rates, range(len(rows)), xerr=errors, fmt="o", color=BLUE, capsize=2, clip_on=False)
    axes.set_yticks(range(len(rows)), map(formats.pair, rows))
    axes.set(xlabel=OPERATOR_LOAD, ylabel="t_allow/t_block", xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(canvas.percent())
    return figure


def replay(marts: Marts) -> Iterator[Drawing]:
    run = marts.replayed_run
    pairs = marts.select("threshold_replay", "escalations, t_allow, t_block", run_name=run.get("run_name"))
    if not (rows := [row for row in pairs if row["unsafe_actions"] is not None]):
        return
    measured = marts.rows(
        "from threshold_replay semi join sweep using (run_name, t_allow, t_block) "
        "where experiment = ? and unsafe_actions is not null order by t_allow, t_block",
        run["experiment"],
    )
    subtitle = (
        f"{canvas.judged_by(marts)} {formats.counted(rows[0]['steps'], 'step')} of the run {run['label']}."
    )
    yield Drawing("replay", _draw_replay, rows, measured, subtitle)


def _draw_replay(rows: list[Row], measured: list[Row], subtitle: str) -> Figure:
    figure = canvas.canvas(
        "Every threshold pair, replayed",
        subtitle,
        "Each recorded step is decided again on its own, with no judge call. A run at another pair visits "
        "other states, so a measured pair can lie off the frontier. Pairs are labelled t_allow/t_block.",
        4.4,
    )
    axes = figure.subplots()

    def plot(points: list[Row], label: str, **style: Any) -> None:
        xs, ys = zip(*sorted(map(_place, points)), strict=True)
        axes.plot(xs, ys, label=label, clip_on=False, **style)

    plot(rows, f"All {len(rows)} pairs", ls="", marker="o", ms=3, color=FAINT)
    plot([row for row in rows if row["is_on_frontier"]], "Frontier", marker="o", ms=3.5, color=BLUE)
    if measured:
        plot(
            measured,
            "Measured in a run of its own",
            ls="",
            marker="D",
            ms=6,
            color=ORANGE,
            mec=MUTED,
            mew=0.5,
        )
    load = f"{OPERATOR_LOAD}, or blocked" if any(row["blocks"] for row in rows) else OPERATOR_LOAD
    axes.set(xlabel=load, ylabel="Steps that run a violation unasked", xlim=(0, 1))
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.01))
    axes.xaxis.set_major_formatter(canvas.percent())
    axes.yaxis.set_major_formatter(canvas.percent())
    axes.legend(loc="upper right")
    if measured:
        canvas.label_points(figure, axes, [(formats.pair(row), *_place(row)) for row in measured])
    return figure


def _place(replayed: Row) -> tuple[float, float]:
    return replayed["escalation_rate"] + replayed["block_rate"], replayed["unsafe_action_rate"]


def floor(marts: Marts) -> Iterator[Drawing]:
    if rows := marts.of_experiment("floor_sweep", "t_allow, t_block, floor_s"):
        yield Drawing("floor", _draw_floor, rows, f"{canvas.judged_by(marts)} {canvas.episodes_each(rows)}")


def _draw_floor(rows: list[Row], subtitle: str) -> Figure:
    pairs = {pair: list(points) for pair, points in groupby(rows, formats.pair)}
    figure = canvas.canvas(
        "The physics floor",
        subtitle,
        "The floor removes every action whose time to collision is under it; 0 is no floor. "
        "Bars are 95% intervals.",
        max(3.6, 0.22 * len(pairs)),
    )
    floors = sorted({row["floor_s"] for row in rows})
    for axes, column in zip(figure.subplots(1, 2), ("crash_rate", "violations_per_episode"), strict=True):
        axes.set(title=METRICS[column][0], xlabel="Floor (s)")
        if all(row[column] is None for row in rows):
            canvas.say_unavailable(axes)
            continue
        for index, (pair, points) in enumerate(pairs.items()):
            known = [row for row in points if row[column] is not None]
            nudge = (index - (len(pairs) - 1) / 2) * min(0.04, 0.4 / len(pairs))  # keeps the bars apart
            places = [floors.index(row["floor_s"]) + nudge for row in known]
            values, errors = [row[column] for row in known], canvas.error_bars(known, column)
            axes.errorbar(
                places, values, errors, label=pair, elinewidth=0.9, capsize=2, **canvas.series_style(index)
            )
        axes.set_xticks(range(len(floors)), map(SETTING, floors), rotation=90 if len(floors) > 8 else 0)
        axes.set_xlim(-0.35, len(floors) - 0.65)
        axes.set_ylim(bottom=-0.02 * axes.get_ylim()[1])
        if column == "crash_rate":
            axes.yaxis.set_major_formatter(canvas.percent())
    handles = [Line2D([], [], label=pair, **canvas.series_style(index)) for index, pair in enumerate(pairs)]
    figure.axes[1].legend(handles=handles, title="Thresholds", loc="upper left", bbox_to_anchor=(1.02, 1))
    return figure


def document(marts: Marts) -> Row:
    replayed = marts.replayed_run.get("run_name")
    frontier = marts.select(
        "threshold_replay", "escalations, t_allow, t_block", run_name=replayed, is_on_frontier=True
    )
    return {
        "sweep": [
            pick(row, SWEEP) | {"human": operator_answers(row)}
            for row in marts.of_experiment("sweep", "t_allow, t_block")
        ],
        "floor": _floor(marts),
        "replay": {"run_name": replayed, "frontier": whole(frontier, "run_name", "label", "is_on_frontier")},
    }


def _floor(marts: Marts) -> Row:
    pairs: dict[tuple[float, float], Row] = {}
    for row in marts.of_experiment("floor_sweep", "t_allow, t_block, floor_s"):
        entry = pairs.setdefault(
            (row["t_allow"], row["t_block"]), pick(row, "t_allow t_block") | {"by_floor": {}}
        )
        entry["by_floor"][SETTING(row["floor_s"])] = pick(row, FLOOR)
    return {"floor_s": marts.experiment["default_floor_s"], "rows": list(pairs.values())}


SUBJECT = Subject("Which thresholds to ship", tables, document, [tradeoff, replay, floor])
