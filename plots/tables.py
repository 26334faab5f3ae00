"""A table is a query and a format for each of its columns, so the page can cite exactly what it shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from shieldmart.plots.links import Link
from shieldmart.reading import formats
from shieldmart.reading.formats import Format
from shieldmart.reading.marts import Marts, Row
from shieldmart.store.quoting import literal


def is_recorded(values: list[Any]) -> bool:
    return any(value is not None for value in values)


def varies(values: list[Any]) -> bool:
    return len(set(values)) > 1


@dataclass(frozen=True)
class Column:
    header: str
    name: str
    show: Format = formats.text
    has_interval: bool = False
    absent: str = formats.UNAVAILABLE  # for NULL; empty where it means "does not apply"
    no_interval: str = "too few"  # for a value that has none
    shown_if: Callable[[list[Any]], bool] = is_recorded
    link: Callable[[Row], Link | None] = lambda row: None
    is_bad: Callable[[Any], bool] = lambda value: False
    is_passage: bool = False  # the user's text, which is shown with its line breaks
    words: Callable[[Row], str | None] | None = None  # for a sentence that is made of the whole row
    link_reads: Sequence[str] = ()  # the other columns that its link needs
    is_served: bool = False  # an action, which the mailed file cannot offer

    def of(self, row: Row) -> Any:
        return self.words(row) if self.words else row.get(self.name)

    def value(self, row: Row) -> str:
        if (value := self.of(row)) is None:
            return self.absent
        return str(value) if self.is_passage and self.show is formats.text else self.show(value)

    def interval(self, row: Row) -> str:
        if not self.has_interval or row[self.name] is None:
            return ""
        return formats.interval(row, self.name, self.show) or self.no_interval

    def cell(self, row: Row) -> str:
        return f"{self.value(row)} ({self.interval(row)})" if self.interval(row) else self.value(row)

    @property
    def is_text(self) -> bool:
        return self.is_passage or self.show is formats.text or isinstance(self.show, formats.Words)

    @property
    def selected(self) -> list[str]:
        own = f"{self.name}, {self.name}_ci_low, {self.name}_ci_high" if self.has_interval else self.name
        return [own, *self.link_reads]


@dataclass(frozen=True)
class Sheet:
    """Rows, under the columns that say something about them. The first column names the row."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    has_more: bool = False

    @classmethod
    def of(cls, columns: Sequence[Column], rows: Sequence[Row], has_more: bool = False) -> "Sheet":
        telling = [column for column in columns if column.shown_if(list(map(column.of, rows)))]
        return cls(telling, rows, has_more)


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    source: str  # a mart, or marts joined
    where: str
    order: str
    columns: Sequence[Column]
    is_open: bool = False  # on the page, where the others are folded away
    on_console: bool = False

    @property
    def sql(self) -> str:
        named = dict.fromkeys(name for column in self.columns for name in column.selected)
        names = ["*"] if any(column.words for column in self.columns) else named
        selected = ",\n".join(f"    {name}" for name in names)
        return f"select\n{selected}\nfrom {self.source}\nwhere {self.where}\norder by {self.order}"

    def read(self, marts: Marts, most: int, skipped: int = 0) -> Sheet:
        rows = marts.rows(f"{self.sql} limit {most + 1} offset {skipped}")
        return Sheet.of(self.columns, rows[:most], len(rows) > most)


def where(*conditions: str, **equal: Any) -> str:
    def equality(column: str, value: Any) -> str:
        if isinstance(value, bool):
            return column if value else f"not {column}"
        return f"{column} = {literal(value)}"

    return " and ".join([*(equality(column, value) for column, value in equal.items()), *conditions])


def counts(**headers: str) -> list[Column]:
    return [Column(header, name, formats.COUNT) for name, header in headers.items()]


def rare_counts(**headers: str) -> list[Column]:
    """Columns of counts, each of which is left out if it is zero in every row."""
    return [Column(header, name, formats.COUNT, shown_if=any) for name, header in headers.items()]
