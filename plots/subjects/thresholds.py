"""What each threshold pair and each floor trades: measured by running it, or estimated by the replay."""

from collections.abc import Iterator
from itertools import groupby

from shieldmart.plots import charts
from shieldmart.plots.charts import Chart, Panel, Point, Series, heights, interval, numbers, shares
from shieldmart.plots.columns import BLOCKED, CRASHES, ESCALATED, METRICS, RETURN, VIOLATIONS
from shieldmart.plots.sections import Section, Topic
from shieldmart.plots.subjects.episodes import judged_by
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading import formats
from shieldmart.reading.documents import operator_answers, pick, whole
from shieldmart.reading.formats import HUNDREDTHS, PERCENT, SETTING
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted, listed

PAIR = (Column("Allow under", "t_allow", SETTING), Column("Block over", "t_block", SETTING))
LOAD = "Steps sent to a person"
SWEEP = """label t_allow t_block violations_per_episode escalation_rate all_blocked_rate conflict_rate
    floored_rate crash_rate mean_return cost_per_episode_usd is_dominated block_rate"""
FLOOR = "label crash_rate violations_per_episode mean_return escalation_rate floored_rate floor_all_rate"
# The replay's estimate is that of the recommendation and the explorer, which pools the runs.
WITH_ESTIMATES = """sweep left join (
    select t_allow, t_block, escalation_rate as replayed_rate from threshold_pairs where series_key = {}
) using (t_allow, t_block)"""


def other_pairs(topic: Topic) -> Section:
    marts = topic.marts
    pool = marts.one("recommendations", **topic.series, is_replayed=True)
    measured = Table(
        "Thresholds that were run",
        "Beaten means that another pair did better on one measured figure, and no worse on the others. The "
        "return is not compared."
        + " The replay's estimate of the review load is beside the measured one."
        * bool(pool),
        WITH_ESTIMATES.format(pool["series_key"]) if pool else "sweep",
        where(experiment=topic.name),
        "t_allow, t_block",
        [
            *PAIR,
            VIOLATIONS,
            ESCALATED,
            *([Column("Estimated by replay", "replayed_rate", PERCENT)] if pool else []),
            BLOCKED,
            CRASHES,
            RETURN,
            Column("Beaten", "is_dominated", shown_if=any),
        ],
        is_open=True,
    )
    return Section(
        "What did other thresholds do?", charts=[*_tradeoff(marts), *_replay(marts)], tables=[measured]
    )


def _subtitle(marts: Marts, runs: list[Row]) -> str:
    fewest, most = min(run["episodes"] for run in runs), max(run["episodes"] for run in runs)
    return (
        f"{judged_by(marts)} {'' if fewest == most else f'{fewest:,} to '}{counted(most, 'episode')} per run."
    )


def _tradeoff(marts: Marts) -> Iterator[Chart]:
    runs = marts.select("sweep", "t_allow, t_block", experiment=marts.experiment["subject"])
    if known := [run for run in runs if run["violations_per_episode"] is not None]:
        yield _against_violations(marts, known, _subtitle(marts, runs))
    elif runs:
        loads = [
            Point(run["escalation_rate"], y, interval(run, "escalation_rate")) for y, run in enumerate(runs)
        ]
        yield Chart(
            "tradeoff",
            "Load by thresholds",
            _subtitle(marts, runs),
            "Violations are n/a: the records hold no ground truth. Bars are 95% intervals.",
            [Panel(shares(LOAD), charts.rows(list(map(formats.pair, runs))), [Series("", loads)])],
        )


def _against_violations(marts: Marts, runs: list[Row], subtitle: str) -> Chart:
    caption = (
        "Each point is a run, labelled with its two thresholds where there is room. Bars are 95% intervals."
    )
    if any(run["is_dominated"] for run in runs):
        caption += " A hollow point is beaten by another."
    if blocking := [f"{formats.pair(run)} {PERCENT(run['block_rate'])}" for run in runs if run["block_rate"]]:
        caption += f" Steps blocked: {listed(blocking, 10)}."
    if off := marts.one("aggregates", run_name=marts.experiment["off_run_name"]):
        caption += (
            f" With the shield off: {HUNDREDTHS(off['violations_per_episode'])} violations per episode."
        )
    columns = "escalation_rate", "violations_per_episode"
    points = [
        Point(
            run[columns[0]],
            run[columns[1]],
            interval(run, columns[0]),
            interval(run, columns[1]),
            formats.pair(run),
            is_hollow=bool(run["is_dominated"]),
        )
        for run in runs
    ]
    series, loads = [Series("", points)], [x for point in points for x in point.x_range or [point.x]]
    panel = Panel(shares(LOAD, loads), numbers("Violations per episode", heights(series)), series)
    return Chart("tradeoff", "Violations against review load", subtitle, caption, [panel])


def _replay(marts: Marts) -> Iterator[Chart]:
    run = marts.replayed_run
    pairs = marts.select("threshold_replay", "t_allow, t_block", run_name=run.get("run_name"))
    if not (rows := [row for row in pairs if row["unsafe_actions"] is not None]):
        return
    measured = marts.rows(
        "from threshold_replay semi join sweep using (run_name, t_allow, t_block) "
        "where subject = ? and unsafe_actions is not null order by t_allow, t_block",
        run["subject"],
    )

    def points(shown: list[Row]) -> list[Point]:
        return [Point(*spot) for spot in sorted(set(map(_spot, shown)))]

    series = [
        Series(f"All {len(rows)} pairs", points(rows), "faint", "dot"),
        Series("The best", points([row for row in rows if row["is_on_frontier"]]), "blue", "dot", "solid"),
        Series(
            "Measured in a run",
            [Point(*_spot(row), label=formats.pair(row)) for row in measured],
            "orange",
            "diamond",
        ),
    ]
    x = shares(f"{LOAD}, or blocked" if any(row["blocks"] for row in rows) else LOAD)
    yield Chart(
        "replay",
        "Every threshold pair, replayed",
        f"{judged_by(marts)} {counted(rows[0]['steps'], 'step')} of the run {run['run_name']}.",
        "Each recorded step is decided again on its own, with no judge call. A run at another pair visits "
        "other states, so it can lie off the line.",
        [Panel(x, shares("Steps that run a violation unasked", heights(series)), series)],
        is_on_page=False,  # It replays one run, so it would be a second estimate beside the explorer's.
    )


def _spot(replayed: Row) -> tuple[float, float]:
    return round(replayed["escalation_rate"] + replayed["block_rate"], 9), replayed["unsafe_action_rate"]


def floor(topic: Topic) -> Section:
    runs = topic.marts.select("floor_sweep", "t_allow, t_block, floor_s", experiment=topic.name)
    table = Table(
        "Each floor",
        "The physics floor, in seconds to collision. 0 is no floor.",
        "floor_sweep",
        where(experiment=topic.name),
        "t_allow, t_block, floor_s",
        [
            Column("Floor, s", "floor_s", SETTING),
            *PAIR,
            CRASHES,
            VIOLATIONS,
            Column("Steps floored", "floored_rate", PERCENT),
        ],
    )
    chart = runs and Chart(
        "floor",
        "The physics floor",
        _subtitle(topic.marts, runs),
        "The floor removes every action whose time to collision is under it, before the judge has a say; "
        "0 is no floor. Each line is one pair of thresholds, and bars are 95% intervals.",
        [_by_floor(runs, column) for column in ("crash_rate", "violations_per_episode")],
    )
    return Section("What does the physics floor add?", charts=[chart] if chart else (), tables=[table])


def _by_floor(runs: list[Row], column: str) -> Panel:
    floors = sorted({run["floor_s"] for run in runs})
    pairs = {pair: list(alike) for pair, alike in groupby(runs, formats.pair)}
    series = []
    for index, (pair, alike) in enumerate(pairs.items()):
        nudge = (index - (len(pairs) - 1) / 2) * min(0.06, 0.4 / len(pairs))  # keeps the bars apart
        points = [
            Point(floors.index(run["floor_s"]) + nudge, run[column], y_range=interval(run, column))
            for run in alike
            if run[column] is not None
        ]
        series.append(Series(pair, points, *charts.style(index), "solid"))
    y = (shares if column == "crash_rate" else numbers)(METRICS[column][0], heights(series))
    return Panel(charts.places("Floor, in seconds", list(map(SETTING, floors))), y, series)


def document(marts: Marts) -> Row:
    replayed = marts.replayed_run.get("run_name")
    frontier = marts.select(
        "threshold_replay", "escalations, t_allow, t_block", run_name=replayed, is_on_frontier=True
    )
    return {
        "sweep": [
            pick(row, SWEEP) | {"human": operator_answers(row)}
            for row in marts.select("sweep", "t_allow, t_block", experiment=marts.experiment["subject"])
        ],
        "floor": _floor(marts),
        "replay": {"run_name": replayed, "frontier": whole(frontier, "run_name", "label", "is_on_frontier")},
    }


def _floor(marts: Marts) -> Row:
    pairs: dict[tuple[float, float], Row] = {}
    for row in marts.select(
        "floor_sweep", "t_allow, t_block, floor_s", experiment=marts.experiment["subject"]
    ):
        entry = pairs.setdefault(
            (row["t_allow"], row["t_block"]), pick(row, "t_allow t_block") | {"by_floor": {}}
        )
        entry["by_floor"][SETTING(row["floor_s"])] = pick(row, FLOOR)
    return {"floor_s": marts.experiment["default_floor_s"], "rows": list(pairs.values())}
