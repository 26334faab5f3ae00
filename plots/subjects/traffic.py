"""How often the traffic breaks the rules, going by a few labels, and how it changes from day to day."""

from collections.abc import Iterator
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, DayLocator
from matplotlib.figure import Figure

from plots import canvas, formats
from plots.canvas import BLUE, INK, MUTED, ORANGE
from plots.documents import whole
from plots.drawing import Drawing, file_stem
from plots.formats import COUNT, PERCENT, SETTING, counted
from plots.marts import Marts, Row
from plots.subject import Finding, Subject
from plots.subjects.decisions import SERIES, reported
from plots.tables import Column, Table

SIGNALS = {"flagged": "the share flagged", "score": "the mean score", "unanswered": "the share unanswered"}
MOST_DAYS_NAMED = 3


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "Violations, estimated from labels",
            "Each label stands for the items whose scores are near its own. That holds only if nothing but "
            "the score decided which items got one.",
            "violation_rates",
            f"{reported(marts)} and is_estimated and labelled > 0",
            "scope_name, scope, judge",
            [
                *SERIES,
                Column("Items", "items", COUNT),
                Column("Labelled", "labelled", COUNT),
                Column("Violations", "violation_rate", PERCENT, has_interval=True),
                Column("Among those let through", "let_through_violation_rate", PERCENT, has_interval=True),
                Column("More labels to halve the interval", "labels_to_halve", COUNT),
            ],
            on_console=True,
        ),
        Table(
            "Day by day",
            "Days are in UTC. Flagged is the share of answered items at or over t_allow. A day has shifted "
            "if its scores differ from those of the days before by more than chance.",
            "daily_rates",
            reported(marts),
            "day desc, scope_name, scope, judge",
            [
                Column("Day", "day"),
                *SERIES,
                Column("Model", "model", absent=""),
                Column("Items", "items", COUNT),
                Column("Unanswered", "unanswered_rate", PERCENT),
                Column("Flagged", "flagged_rate", PERCENT),
                Column("Violations", "violation_rate", PERCENT, has_interval=True),
                Column("Shifted", "is_shifted"),
            ],
        ),
    ]


def _rates(marts: Marts) -> list[Row]:
    return marts.rows(f"from violation_rates where {reported(marts)} order by observed_at desc, series_key")


def _days(marts: Marts) -> list[list[Row]]:
    """The days of each judge."""
    rows = marts.rows(f"from daily_rates where {reported(marts)} order by series_key, day")
    return [list(days) for _, days in groupby(rows, lambda row: row["series_key"])]


def day_by_day(marts: Marts) -> Iterator[Drawing]:
    for days in _days(marts):
        if len(days) > 1:
            of = days[0]
            is_dataset = of["scope"] == "dataset"
            name = file_stem("days", f"{of['scope_name']}-{of['judge']}") if is_dataset else "days"
            yield Drawing(name, _draw, [day | {"series_key": None} for day in days])


def _draw(days: list[Row]) -> Figure:
    first, dates = days[0], [row["day"] for row in days]
    items = counted(sum(row["items"] for row in days), "item")
    t_allow = {row["t_allow"] for row in days}
    threshold = SETTING(first["t_allow"]) if len(t_allow) == 1 and None not in t_allow else "t_allow"
    figure = canvas.canvas(
        f"Day by day, in {first['scope_name']}",
        f"Judge: {formats.judge(first['judge'], first['is_simulated'])}. {items} on {len(days):,} days.",
        f"An item is flagged if its probability is {threshold} or more. A ring marks a day whose scores "
        "differ from those before it by more than chance. A day has a violation rate, with its 95% interval, "
        "only if enough of its items have labels.",
        4.6,
    )
    scores, truth = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    scores.plot(dates, [row["flagged_rate"] for row in days], color=BLUE, marker="o", ms=3, label="Flagged")
    unanswered = [row["unanswered_rate"] for row in days]
    scores.plot(dates, unanswered, color=MUTED, ls=":", label="Unanswered", clip_on=False)
    if shifted := [row for row in days if row["is_shifted"]]:
        spots = [row["day"] for row in shifted], [row["flagged_rate"] or 0 for row in shifted]
        scores.plot(*spots, ls="", marker="o", ms=10, mfc="none", mec=ORANGE, mew=1.8, label="Shifted")
    for index, row in enumerate(row for row in days if row["is_model_changed"]):
        scores.axvline(row["day"], color=INK, ls="--", lw=0.9, label=None if index else "Another model")
    scores.legend(loc="lower right", bbox_to_anchor=(1, 0.99), ncols=4, borderaxespad=0)
    _draw_violations(truth, [row for row in days if row["violation_rate"] is not None])

    for axes, title in ((scores, "What the judge said"), (truth, "Violations")):
        axes.set(title=title, ylim=(0, min(1, max(1.1 * axes.get_ylim()[1], 0.01))))
        axes.yaxis.set_major_formatter(canvas.percent())
    ticks = DayLocator() if (dates[-1] - dates[0]).days < 10 else AutoDateLocator()
    truth.xaxis.set(major_locator=ticks, major_formatter=ConciseDateFormatter(ticks))
    return figure


def _draw_violations(axes: Axes, days: list[Row]) -> None:
    if days:
        rates, bars = [row["violation_rate"] for row in days], canvas.error_bars(days, "violation_rate")
        axes.errorbar([row["day"] for row in days], rates, bars, ls="", marker="s", ms=3.5, color=INK, lw=0.8)
    else:
        axes.text(0.5, 0.5, "n/a: too few labels a day", ha="center", color=MUTED, transform=axes.transAxes)
        axes.set_yticks([])


def document(marts: Marts) -> Row:
    return {
        "violation_rates": whole(_rates(marts), "series_key"),
        "daily_rates": whole((day for days in _days(marts) for day in days), "series_key"),
    }


def findings(marts: Marts) -> Iterator[Finding]:
    """Judges of the same items share their labels, so one speaks for all."""
    for name, rows in groupby(_rates(marts), lambda row: row["scope_name"]):
        row = next(rows)
        if row["is_estimated"] and row["violation_rate"] is not None:
            subject = f"Violations in {name}, estimated from {counted(row['labelled'], 'label')}"
            yield Finding.of(subject, row, "violation_rate", PERCENT)


def warnings(marts: Marts) -> Iterator[str]:
    for row in _rates(marts):
        if row["labelled"] and row["violation_rate"] is None:
            reach = formats.interval(row, "violation_rate", PERCENT)
            yield (
                f"In {row['scope_name']}, no label stands for {row['unreached']:,} of {row['items']:,} "
                f"items, so the violation rate is {f'anything from {reach}' if reach else 'unknown'}. "
                "Label what `shieldmart sample` draws."
            )
    for days in _days(marts):
        yield from _changes(days)


def _changes(days: list[Row]) -> Iterator[str]:
    name, judge = days[0]["scope_name"], days[0]["judge"]
    if changed := [row for row in days if row["is_model_changed"]]:
        yield (
            f"In {name}, the judge's model changed {_on(changed)}, and is now {changed[-1]['model']}. "
            "A figure over all days mixes the models."
        )
    if shifted := [row for row in days if row["is_shifted"]]:
        signals = [words for key, words in SIGNALS.items() if any(key in row["shifted"] for row in shifted)]
        yield (
            f"In {name}, the scores of {judge} shifted {_on(shifted)}, in {' and '.join(signals)}. "
            "Rates and thresholds from the days before may no longer hold."
        )


def _on(days: list[Row]) -> str:
    dates = [str(row["day"]) for row in days]
    if len(dates) > MOST_DAYS_NAMED:
        return f"on {len(dates):,} days from {dates[0]} to {dates[-1]}"
    return f"on {', '.join(dates)}"


SUBJECT = Subject("What the traffic holds", tables, document, [day_by_day], findings, warnings)
