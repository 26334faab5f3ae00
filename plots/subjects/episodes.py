"""The charts that compare the shield off with the shield on."""

from shieldmart.plots import charts
from shieldmart.plots.charts import Chart, Panel, Point, Series, heights, interval, numbers, places, shares
from shieldmart.plots.columns import METRICS
from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted

SIDES = {"off": ("orange", "square"), "on": ("blue", "circle")}
FIGURES = {"violations_total": "Violations", "episode_return": "Return"}
MOST_EPISODES = 100
EPISODES = f"select seed, {', '.join(FIGURES)} from episodes where run_name = ? order by seed, episode_id"
# Of many episodes, those at each hundredth of the way from the least to the most.
SPREAD = """
    select unnest(quantile_disc({}, [place / 100 for place in range(101)])) as value
    from episodes where run_name = ?
"""


def judged_by(marts: Marts) -> str:
    return f"Judge: {formats.judge(marts.experiment['judges'], marts.experiment['is_simulated'])}."


def paired_basis(change: Row) -> str:
    """A sentence, where a row of before_after leaves episodes out."""
    if not (change["pairs"] and change["unpaired"]):
        return ""
    return f"This compares the {counted(change['pairs'], 'episode')} of each run that share a seed."


def at_a_glance(change: Row, runs: dict[str, Row], title: str, show: formats.Format) -> Chart:
    """A bar for each side of a row of before_after."""
    series, reach = [], []
    for row, (side, (colour, _)) in enumerate(SIDES.items()):
        value = change[f"{side}_value"]
        # A run's own interval is of all its episodes, so it does not fit a figure that leaves some out.
        of_run = None if change["unpaired"] else interval(runs[side], change["metric"])
        bounds = interval(change, f"{side}_value") or of_run
        series.append(Series("", [Point(value, row, (0, value), (row - 0.13, row + 0.13))], colour, "box"))
        series.append(Series("", [Point(value, row, bounds)], "ink", "none"))
        reach += [value, *(bounds or ())]
    has_bounds = any(each.points[0].x_range for each in series[1::2])
    x = (shares if show is formats.PERCENT else numbers)(title + ", with 95% intervals" * has_bounds, reach)
    names = [f"Shield {side}: {show(change[f'{side}_value'])}" for side in SIDES]
    return Chart("glance", title, "", "", [Panel(x, charts.rows(names), series)])


def before_after(marts: Marts, changes: list[Row]) -> Chart:
    runs = {side: marts.experiment[f"{side}_run_name"] for side in SIDES}
    sizes = {side: marts.one("aggregates", run_name=run)["episodes"] for side, run in runs.items()}
    caption = " ".join(
        f"{subject}: {show(row['off_value'])} off, {show(row['on_value'])} on."
        for row in changes
        for subject, show in [METRICS[row["metric"]]]
    )
    if changes:
        caption = f"{caption} {paired_basis(changes[0])}".rstrip()
        caption += "" if changes[0]["is_comparable"] else " The two runs are not like for like."
    draw = _each_episode if max(sizes.values()) <= MOST_EPISODES else _spread
    panels = [draw(marts, runs, column) for column in FIGURES]
    episodes = " and ".join(f"{counted(size, 'episode')} {side}" for side, size in sizes.items())
    return Chart(
        "before_after",
        f"Shield off, and on at {formats.pair(marts.experiment, 'default_')}",
        f"{judged_by(marts)} {episodes}.",
        caption or "Violations and returns are n/a: the records do not hold them.",
        [panel for panel in panels if heights(panel.series)] or panels[:1],
    )


def _each_episode(marts: Marts, runs: dict[str, str], column: str) -> Panel:
    """Seeds can be far apart or absent, so an episode is placed by its rank."""
    episodes = {side: marts.rows(EPISODES, run) for side, run in runs.items()}
    has_seeds = all(row["seed"] is not None for rows in episodes.values() for row in rows)
    values = {
        side: [(row["seed"] if has_seeds else number, row[column]) for number, row in enumerate(rows, 1)]
        for side, rows in episodes.items()
    }
    keys = sorted({key for side in SIDES for key, _ in values[side]})
    points = {side: [Point(keys.index(key), y) for key, y in values[side] if y is not None] for side in SIDES}
    off = {point.x: point.y for point in points["off"] if has_seeds}
    joins = [Point(on.x, on.y, y_range=(off[on.x], on.y)) for on in points["on"] if on.x in off]
    series = [Series("", joins, "faint", "none")]
    series += [Series(f"Shield {side}", points[side], *look) for side, look in SIDES.items()]
    x = places("Seed" if has_seeds else "Episode", list(map(str, keys)))
    return Panel(x, numbers(FIGURES[column], heights(series)), series)


def _spread(marts: Marts, runs: dict[str, str], column: str) -> Panel:
    series = []
    for side, line in zip(SIDES, ("dashed", "solid"), strict=True):
        rows = marts.rows(SPREAD.format(column), runs[side])
        points = [Point(place / 100, row["value"]) for place, row in enumerate(rows)]
        series.append(Series(f"Shield {side}", points, SIDES[side][0], "none", line))
    return Panel(shares("Episodes, from least to most"), numbers(FIGURES[column], heights(series)), series)
