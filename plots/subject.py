"""What a subject brings to the report. plots/subjects/ has one module for each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from plots import formats
from plots.drawing import Drawing
from plots.marts import Marts, Row
from plots.tables import Table


@dataclass(frozen=True)
class Finding:
    subject: str
    figure: str
    detail: str

    @classmethod
    def of(cls, subject: str, row: Row, column: str, show: formats.Format) -> "Finding":
        bounds = formats.interval(row, column, show)
        lacking = "not recorded" if row[column] is None else "too few for an interval"
        return cls(subject, show(row[column]), f"95% interval {bounds}" if bounds else lacking)


@dataclass(frozen=True)
class Subject:
    title: str
    tables: Callable[[Marts], Sequence[Table]]
    document: Callable[[Marts], Row]  # its keys of latest.json
    figures: Sequence[Callable[[Marts], Iterable[Drawing]]] = ()
    findings: Callable[[Marts], Iterable[Finding]] = lambda marts: ()
    warnings: Callable[[Marts], Iterable[str]] = lambda marts: ()
