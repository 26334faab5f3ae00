"""Columns that several subjects show."""

from collections.abc import Callable

from shieldmart.plots.links import Link, link
from shieldmart.plots.tables import Column, varies
from shieldmart.reading.formats import COUNT, HUNDREDTHS, PERCENT, Words
from shieldmart.reading.marts import Row

JUDGE = Column("Judge", "judge", shown_if=varies)
RUN = Column("Run", "run_name", link=lambda row: link("episodes", run=row["run_name"]))
VIOLATIONS = Column("Violations per episode", "violations_per_episode", HUNDREDTHS, has_interval=True)
CRASHES = Column("Crashed", "crash_rate", PERCENT, has_interval=True)
RETURN = Column("Return", "mean_return", HUNDREDTHS, has_interval=True)
ESCALATED = Column("Steps sent to a person", "escalation_rate", PERCENT, has_interval=True)
BLOCKED = Column("Steps blocked", "block_rate", PERCENT, shown_if=any)
METRICS = {
    "violations_per_episode": ("Violations per episode", HUNDREDTHS),
    "mean_return": ("Return per episode", HUNDREDTHS),
    "crash_rate": ("Episodes that crash", PERCENT),
}
DECISIONS = Words(
    allow="allowed", block="blocked", escalate="sent to a person", fallback="ran another action"
)
LABELS = Words({True: "violation", False: "clean"})


def slice_errors(items: Callable[[Row, str], Link]) -> list[Column]:
    """`items` gives the link to a slice's "violations", or to its "clean" items."""
    return [
        Column("Violations", "violations", COUNT),
        Column("Missed", "missed_rate", PERCENT, link=lambda row: items(row, "violations")),
        Column("Over budget", "is_over_missed", is_bad=bool),
        Column("Clean items", "clean", COUNT),
        Column("Wrongly blocked", "false_block_rate", PERCENT, link=lambda row: items(row, "clean")),
        Column("Over budget", "is_over_false_blocks", is_bad=bool),
    ]
