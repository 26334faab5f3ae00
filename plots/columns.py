"""Columns that several subjects show."""

from shieldmart.plots.links import link
from shieldmart.plots.tables import Column, varies
from shieldmart.reading.formats import HUNDREDTHS, PERCENT, Words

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
