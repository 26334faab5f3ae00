"""What the report says. The page and the console both show these, and latest.json takes their warnings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from shieldmart.plots.charts import Chart
from shieldmart.plots.links import Link, link
from shieldmart.plots.tables import Table
from shieldmart.reading import formats
from shieldmart.reading.marts import ALL_RULES, Marts, Row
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
class Finding:
    subject: str
    figure: str
    detail: str
    caveat: str | None = None
    is_bad: bool = False
    link: Link | None = None

    @classmethod
    def of(cls, subject: str, row: Row, column: str, show: formats.Format, caveat: str = "") -> "Finding":
        bounds = formats.interval(row, column, show)
        detail = f"95% interval {bounds}" if bounds else "too few for an interval"
        return cls(subject, show(row[column]), detail, caveat)


@dataclass(frozen=True)
class Section:
    """One question about a topic. The page opens with its answer, and has its evidence further down."""

    question: str
    verdict: Verdict | None = None  # on the whole topic
    harms: Sequence[str] = ()  # what is broken or got worse; it outranks any verdict
    answer: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    small_print: Sequence[str] = ()
    warnings: Sequence[str] = ()
    steps: Sequence[Step] = ()

    explorer: Row | None = None
    charts: Sequence[Chart] = ()
    cases: dict[str, Link] = field(default_factory=dict)  # by name; the mailed file holds these
    tables: Sequence[Table] = ()

    @property
    def has_answer(self) -> bool:
        return bool(self.harms or self.answer or self.findings or self.warnings)
