"""What the shield and its floor change."""

from itertools import groupby
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from plots import formats
from plots.figures import canvas
from plots.figures.canvas import BLUE, FAINT, ORANGE, Drawn
from plots.formats import SETTING
from plots.marts import Marts
from plots.verdict import METRICS, basis

SIDES: dict[str, dict[str, Any]] = {
    "off": {"color": ORANGE, "marker": "s"},
    "on": {"color": BLUE, "marker": "o"},
}


def before_after(marts: Marts) -> Drawn:
    changes = marts.of_experiment("before_after", "metric desc")
    if not changes:
        return
    names = {side: marts.experiment[f"{side}_run_name"] for side in SIDES}
    runs = {side: marts.select("episodes", "seed, episode_id", run_name=name) for side, name in names.items()}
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
    title = f"Shield off, and on at {formats.pair(marts.experiment, 'default_')}"
    figure = canvas.canvas(title, f"{canvas.judged_by(marts)} {sizes}.", caption)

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
    yield "before_after", figure


def floor(marts: Marts) -> Drawn:
    rows = marts.of_experiment("floor_sweep", "t_allow, t_block, floor_s")
    if not rows:
        return
    pairs = {pair: list(points) for pair, points in groupby(rows, formats.pair)}
    figure = canvas.canvas(
        "The physics floor",
        f"{canvas.judged_by(marts)} {canvas.episodes_each(rows)}",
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
    yield "floor", figure
