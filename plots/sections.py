"""What the report says. The page and the console both show these, and latest.json takes their warnings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from shieldmart.plots.charts import Chart
from shieldmart.plots.links import Link, link
from shieldmart.plots.tables import Table
from shieldmart.reading import formats
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.verdicts.passage import Figure
from shieldmart.verdicts.remedies import Step

Tone = Literal["harm", "no", "unsure", "yes", "plain"]


@dataclass(frozen=True)
class Topic:
    """A thing to decide about: the experiment, or the current version of a dataset."""

    marts: Marts
    kind: str
    name: str

    @property
    def link(self) -> Link:
        return link("topic", kind=self.kind, name=self.name)

    @property
    def is_experiment(self) -> bool:
        return self.kind == "runs"

    @property
    def dataset(self) -> Row:
        """The columns that select it in a mart of datasets."""
        return {"subject": self.name, "is_current": True}

    @property
    def scope(self) -> Row:
        """The columns that select it in a mart of judges' scores."""
        scope = "pooled" if self.is_experiment else "dataset"
        return {"scope": scope, "subject": self.name, "is_current": True}

    @property
    def series(self) -> Row:
        return self.scope | {"rule_group": ALL_RULES}

    def items(self, judge: str | None, which: str, **only: object) -> Link:
        return link("items", kind=self.kind, name=self.name, judge=judge, which=which, **only)


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    words: str


@dataclass(frozen=True)
class Finding(Figure):
    """A figure as a card. Its caveat is said there, and nowhere else."""

    caveat: str = ""
    doubt: str | None = None  # why it cannot be trusted; latest.json lists this as a warning
    link: Link | None = None

    @classmethod
    def of(cls, subject: str, row: Row, column: str, show: formats.Format, **more: Any) -> "Finding":
        return cls(subject, show(row[column]), how_sure(row, column, show), **more)

    @property
    def caution(self) -> str:
        return f"Do not rely on it: {self.doubt}." if self.doubt else self.caveat

    def __str__(self) -> str:
        return f"{super().__str__()} {self.caution}".rstrip()


def how_sure(row: Row, column: str, show: formats.Format, name: str = "95% interval") -> str:
    bounds = formats.interval(row, column, show)
    return f"{name}: {bounds}." if bounds else "There is too little data for an interval."


@dataclass(frozen=True)
class Alert:
    """A warning that bears on every figure of a topic, and so comes straight after the headline."""

    words: str
    action: str  # the words of its link
    link: Link


@dataclass(frozen=True)
class Section:
    """One question about a topic, with its answer and then its evidence."""

    question: str
    verdict: Verdict | None = None  # the first one of a topic is its headline
    harms: Sequence[str] = ()  # what is broken or got worse; it outranks any verdict
    alerts: Sequence[Alert] = ()
    is_simulated: bool = False  # whether a simulated judge gave the figures
    glance: Chart | None = None  # a small chart of the verdict, for the page alone
    answer: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    warnings: Sequence[str] = ()
    steps: Sequence[Step] = ()
    small_print: Sequence[str] = ()

    explorer: Row | None = None
    charts: Sequence[Chart] = ()
    cases: dict[str, Link] = field(default_factory=dict)  # by name; the mailed file holds these
    tables: Sequence[Table] = ()

    @property
    def has_answer(self) -> bool:
        return bool(self.verdict or self.harms or self.answer or self.findings or self.warnings)
