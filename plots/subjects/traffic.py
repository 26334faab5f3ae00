"""How often the traffic breaks the rules, going by a few labels, and how it changes from day to day."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import groupby

from shieldmart.plots.charts import Axis, Chart, Panel, Point, Series, file_stem, heights, interval, shares
from shieldmart.plots.columns import JUDGE
from shieldmart.plots.links import Link
from shieldmart.plots.sections import Alert, Finding, Section, Topic
from shieldmart.plots.subjects.decisions import reported
from shieldmart.plots.tables import Column, Table, varies, where
from shieldmart.reading import formats
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import COUNT, PERCENT, SETTING
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted, named

SIGNALS = {"flagged": "the share flagged", "score": "the mean score", "unanswered": "the share unanswered"}
MOST_DAYS_NAMED = 3


def violations(topic: Topic) -> Section:
    rates = topic.marts.select("violation_rates", "judge", **topic.series)
    table = Table(
        "Violations, estimated from labels",
        "Each label is weighted to represent the items with a similar score, as in a stratified sample. That "
        "holds only if the items to label were picked at random, or by their score alone.",
        "violation_rates",
        where("labelled > 0", **topic.series, is_estimated=True),
        "judge",
        [
            Column("Judge", "judge"),
            Column("Items", "items", COUNT),
            Column("Labelled", "labelled", COUNT),
            Column("Violations", "violation_rate", PERCENT, has_interval=True),
            Column("Among those let through", "let_through_violation_rate", PERCENT, has_interval=True),
            Column("More labels to halve the interval", "labels_to_halve", COUNT),
        ],
    )
    # Judges of the same items share their labels, so the first one will do.
    findings = [
        Finding.of(
            "Items that are violations",
            row,
            "violation_rate",
            PERCENT,
            caveat=f"This is an estimate from {counted(row['labelled'], 'label')}.",
        )
        for row in rates[:1]
        if row["is_estimated"] and row["violation_rate"] is not None
    ]
    unreached = [_unreached(row) for row in rates if row["labelled"] and row["violation_rate"] is None]
    return Section("How often are the rules broken?", findings=findings, warnings=unreached, tables=[table])


def _unreached(row: Row) -> str:
    reach = formats.interval(row, "violation_rate", PERCENT)
    return (
        f"In {named(row['subject'])}, the labels do not represent {row['unreached']:,} of {row['items']:,} "
        f"items, so the violation rate is {f'anything from {reach}' if reach else 'unknown'}. "
        "Label the items that `shieldmart sample` draws."
    )


def day_by_day(topic: Topic) -> Section:
    question = "Has the traffic changed?"
    rows = topic.marts.select("daily_rates", "judge, day", **topic.series)
    judges = [list(days) for _, days in groupby(rows, lambda row: row["series_key"])]
    if not (judges := [days for days in judges if len(days) > 1]):
        return Section(question)

    items = partial(_items_of_day, topic)
    shifted = [row for row in judges[0] if row["is_shifted"]][-MOST_DAYS_NAMED:]
    table = Table(
        "Day by day",
        "Days are in UTC. Flagged is the share of answered items that would not be allowed. A day has "
        "shifted if its scores differ from those of the days before by more than chance.",
        "daily_rates",
        where(**topic.series),
        "day desc, judge",
        [
            Column("Day", "day", link=items),
            JUDGE,
            Column("Model", "model", absent="", shown_if=varies),
            Column("Items", "items", COUNT),
            Column("Unanswered", "unanswered_rate", PERCENT, shown_if=any),
            Column("Flagged", "flagged_rate", PERCENT),
            Column("Violations", "violation_rate", PERCENT, has_interval=True),
            Column("Shifted", "is_shifted", is_bad=bool),
        ],
    )
    return Section(
        question,
        alerts=[alert for days in judges for alert in _changes(topic, days)],
        charts=[
            _chart(days, bool(topic.marts.one("policy_status", series_key=days[0]["series_key"])))
            for days in judges
        ],
        cases={f"The items of {row['day']}": items(row) for row in shifted or judges[0][-1:]},
        tables=[table],
    )


def _chart(days: list[Row], has_policy: bool) -> Chart:
    first = days[0]

    def points(column: str, rows: list[Row]) -> list[Point]:
        known = (row for row in rows if row[column] is not None)
        return [Point(row["day"].toordinal(), row[column], y_range=interval(row, column)) for row in known]

    has_unanswered = any(row["unanswered"] for row in days)
    shifts = [Point(row["day"].toordinal(), row["flagged_rate"] or 0) for row in days if row["is_shifted"]]
    said = [
        Series("Flagged", points("flagged_rate", days), "blue", "dot", "solid"),
        Series(
            "Unanswered", points("unanswered_rate", days) if has_unanswered else [], "grey", "none", "dotted"
        ),
        Series("Shifted", shifts, "orange", "ring"),
    ]
    x, y = _dates(first["day"], days[-1]["day"]), shares("What the judge said", heights(said))
    for at in (row["day"].toordinal() for row in days if row["is_model_changed"]):
        said.append(Series("Another model", [Point(at, y.start), Point(at, y.end)], "ink", "none", "dashed"))
    panels = [Panel(x, y, said)]
    if heights(truth := [Series("", points("violation_rate", days), "ink", "square")]):
        panels.append(Panel(x, shares("Violations", heights(truth)), truth))

    return Chart(
        file_stem("days", f"{first['subject']}-{first['judge']}") if first["scope"] == "dataset" else "days",
        f"Day by day, in {first['subject']}",
        f"Judge: {formats.judge(first['judge'], first['is_simulated'])}. "
        f"{counted(sum(row['items'] for row in days), 'item')} on {len(days):,} days.",
        f"{_what_is_flagged(days, has_policy)} A ring marks a day whose scores "
        "differ from those before it by more than chance. A day has a violation rate, with its 95% interval, "
        "only if enough of its items have labels.",
        panels,
        is_stacked=True,
    )


def _what_is_flagged(days: list[Row], has_policy: bool) -> str:
    if has_policy:
        return "An item is flagged if the policy does not allow it."
    if all(row["flagged"] is None for row in days):
        return "These scores are not probabilities, so no item is flagged until you ship a policy."
    t_allow = {row["t_allow"] for row in days}
    threshold = SETTING(days[0]["t_allow"]) if len(t_allow) == 1 and None not in t_allow else "t_allow"
    return f"An item is flagged if its probability is {threshold} or more."


def _dates(first: date, last: date) -> Axis:
    start, end = first.toordinal(), last.toordinal()
    form = "%d %b" if end - start < 180 else "%b %Y"
    ticks = [
        (day, f"{date.fromordinal(day):{form}}") for day in range(start, end + 1, (end - start) // 4 + 1)
    ]
    return Axis("Day", start - 0.5, end + 0.5, ticks)


def _items_of_day(topic: Topic, row: Row) -> Link:
    return topic.items(row["judge"], "all", day=row["day"])


def _changes(topic: Topic, days: list[Row]) -> Iterator[Alert]:
    def alert(words: str, row: Row) -> Alert:
        return Alert(
            f"In {named(topic.name)}, {words}", f"See the items of {row['day']}", _items_of_day(topic, row)
        )

    if changed := [row for row in days if row["is_model_changed"]]:
        now = f"the judge's model changed {_on(changed)}, and is now {named(changed[-1]['model'])}."
        yield alert(f"{now} A figure over all days mixes the models.", changed[-1])
    if shifted := [row for row in days if row["is_shifted"]]:
        signals = [words for key, words in SIGNALS.items() if any(key in row["shifted"] for row in shifted)]
        shift = f"the scores of {named(days[0]['judge'])} shifted {_on(shifted)}, in {' and '.join(signals)}."
        yield alert(f"{shift} Rates and thresholds from earlier days may no longer hold.", shifted[0])


def _on(days: list[Row]) -> str:
    dates = [str(row["day"]) for row in days]
    if len(dates) > MOST_DAYS_NAMED:
        return f"on {len(dates):,} days from {dates[0]} to {dates[-1]}"
    return f"on {', '.join(dates)}"


def document(marts: Marts) -> Row:
    series = "scope, subject, judge"
    rates = marts.rows(f"from violation_rates where {reported(marts)} order by observed_at desc, {series}")
    days = marts.rows(f"from daily_rates where {reported(marts)} order by {series}, day")
    return {
        "violation_rates": whole(rates, "series_key", subject_key="scope_name"),
        "daily_rates": whole(days, "series_key", subject_key="scope_name"),
    }
