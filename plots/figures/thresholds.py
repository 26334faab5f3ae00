"""What each pair of thresholds trades: measured by running it, and estimated by the replay."""

from typing import Any

from matplotlib.figure import Figure

from plots import formats
from plots.figures import canvas
from plots.figures.canvas import BLUE, FAINT, MUTED, ORANGE, SURFACE, Drawn
from plots.formats import HUNDREDTHS
from plots.marts import Marts, Row

OPERATOR_LOAD = "Steps escalated to a person"


def tradeoff(marts: Marts) -> Drawn:
    rows = marts.of_experiment("sweep", "t_allow, t_block")
    if not rows:
        return
    known = [row for row in rows if row["violations_per_episode"] is not None]
    subtitle = f"{canvas.judged_by(marts)} {canvas.episodes_each(rows)}"
    yield "tradeoff", _against_violations(marts, known, subtitle) if known else _load_alone(rows, subtitle)


def _against_violations(marts: Marts, rows: list[Row], subtitle: str) -> Figure:
    caption = "Each point is a run, labelled t_allow/t_block. Bars are 95% intervals."
    if any(row["is_dominated"] for row in rows):
        caption += " A hollow pair is dominated: another is no worse on violations, crashes and escalations."
    if off := marts.one("aggregates", run_name=marts.experiment["off_run_name"]):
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


def replay(marts: Marts) -> Drawn:
    run = marts.replayed_run
    rows = marts.select("threshold_replay", "escalations", run_name=run.get("run_name"))
    if not rows or rows[0]["unsafe_actions"] is None:
        return
    figure = canvas.canvas(
        "Every threshold pair, replayed",
        f"{canvas.judged_by(marts)} {formats.counted(rows[0]['steps'], 'step')} of the run {run['label']}.",
        "Each recorded step is decided again on its own, with no judge call. A run at another pair visits "
        "other states, so a measured pair can lie off the frontier. Pairs are labelled t_allow/t_block.",
        4.4,
    )
    axes = figure.subplots()

    def plot(points: list[Row], label: str, **style: Any) -> None:
        xs, ys = ([row[column] for row in points] for column in ("escalation_rate", "unsafe_action_rate"))
        axes.plot(xs, ys, label=label, clip_on=False, **style)

    measured = marts.rows(
        "from threshold_replay semi join sweep using (run_name, t_allow, t_block) "
        "where experiment = ? and unsafe_actions is not null order by t_allow, t_block",
        run["experiment"],
    )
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
    axes.set(xlabel=OPERATOR_LOAD, ylabel="Steps that run a violation unasked", xlim=(0, 1))
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.01))
    axes.xaxis.set_major_formatter(canvas.percent())
    axes.yaxis.set_major_formatter(canvas.percent())
    axes.legend(loc="upper right")
    if measured:
        labels = [(formats.pair(row), row["escalation_rate"], row["unsafe_action_rate"]) for row in measured]
        canvas.label_points(figure, axes, labels)
    yield "replay", figure
