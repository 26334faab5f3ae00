"""A table is a query and a format for each of its columns, so the page can cite exactly what it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from plots import formats
from plots.formats import Format
from plots.marts import Row


@dataclass(frozen=True)
class Column:
    header: str
    name: str
    show: Format = formats.text
    has_interval: bool = False
    absent: str = formats.UNAVAILABLE  # for NULL; empty where it means "does not apply"
    no_interval: str = "too few"  # for a value that has none

    def value(self, row: Row) -> str:
        return self.absent if row[self.name] is None else self.show(row[self.name])

    def interval(self, row: Row) -> str:
        if not self.has_interval or row[self.name] is None:
            return ""
        return formats.interval(row, self.name, self.show) or self.no_interval

    def cell(self, row: Row) -> str:
        return f"{self.value(row)} ({self.interval(row)})" if self.interval(row) else self.value(row)

    @property
    def is_text(self) -> bool:
        return self.show is formats.text

    @property
    def selected(self) -> str:
        return f"{self.name}, {self.name}_ci_low, {self.name}_ci_high" if self.has_interval else self.name


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    source: str  # a mart, or marts joined
    where: str
    order: str
    columns: Sequence[Column]
    on_console: bool = False

    @property
    def sql(self) -> str:
        selected = ",\n".join(f"    {column.selected}" for column in self.columns)
        return f"select\n{selected}\nfrom {self.source}\nwhere {self.where}\norder by {self.order}"


def counts(**headers: str) -> list[Column]:
    return [Column(header, name, formats.COUNT) for name, header in headers.items()]
