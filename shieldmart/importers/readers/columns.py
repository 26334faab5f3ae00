"""What every reader returns, and how a field's name finds its column."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.source import Source

BATCH_ROWS = 125_000
BATCH_BYTES = 2**24
MOST_DOTS = 8

# The lists of column names in a file. A table has one header; JSON has one for each set of keys.
Headers = Collection[Sequence[str]]


class Place(NamedTuple):
    column: str
    pointer: str = ""  # a JSON pointer into the column's value
    entry: str = ""  # the label of an entry in the list that the pointer leads to
    key: str = ""  # a pointer to a value in that entry; if empty, the entry's only number is used


Places = Mapping[str, Sequence[Place]]  # by field, in the order in which they are tried


@dataclass(frozen=True)
class Rows:
    """A reader's result.

    Each batch has `line`, `flaw` (why the row is unreadable, if it is) and then `columns_of(places)` as text.
    """

    places: Places
    batches: Iterator[pa.Table]
    has_decimal_commas: bool = False
    provenance: Mapping[str, str | None] = field(default_factory=dict)  # metadata that the file states


def batch_rows(rows: int, size: int) -> int:
    """Picks a batch size for a file of this many rows and bytes. Long rows get smaller batches."""
    return max(1, min(BATCH_ROWS, BATCH_BYTES * rows // max(size, 1)))


def columns_of(places: Places) -> list[str]:
    return list(dict.fromkeys(place.column for tried in places.values() for place in tried))


def batch_of(lines: Any, flaws: Any, columns: Sequence[Any]) -> pa.Table:
    texts = [
        pa.array(values, pa.string()) if isinstance(values, list) else values for values in (flaws, *columns)
    ]
    names = ["line", "flaw", *(f"c{index}" for index in range(len(columns)))]
    return pa.table([pa.array(lines, pa.int64()) if isinstance(lines, list) else lines, *texts], names)


def rows_of(
    source: Source, fields: Sequence[Field], records: Sequence[Mapping[str, Any]], **about: Any
) -> Rows:
    """Builds `Rows` from a file that was read whole. A record's position serves as its line number.

    An unreadable record has the key `flaw`.
    """
    places = locate(source, fields, {tuple(record) for record in records if "flaw" not in record})
    columns = [[record.get(name) for record in records] for name in ("flaw", *columns_of(places))]
    batch = batch_of(list(range(1, len(records) + 1)), columns[0], columns[1:])
    return Rows(places, iter([batch]), provenance=about)


def locate(source: Source, fields: Sequence[Field], headers: Headers) -> Places:
    """Finds each field's columns, and refuses a file that lacks a required one.

    A file with no header at all passes, since it has no rows to read.
    """
    if headers and (absent := missing(fields, headers)):
        names = list(dict.fromkeys(name for header in headers for name in header))
        found = ", ".join(f"{name!r:.60}" for name in names[:30]) or "none"
        raise ShieldmartError(f"{source} has no column {absent[0].called!r}. Its columns are: {found}.")
    return {
        wanted.name: [place for name in wanted.names for place in _places(source, name, headers)]
        for wanted in fields
    }


def missing(fields: Sequence[Field], headers: Headers) -> list[Field]:
    present = {folded(name) for header in headers for name in header}
    return [
        wanted
        for wanted in fields
        if wanted.needs_column
        and present.isdisjoint(folded(column) for name in wanted.names for column, _ in _splits(name))
    ]


def folded(name: str) -> str:
    return "_".join(name.casefold().split())


def _places(source: Source, name: str, headers: Headers) -> list[Place]:
    """Finds a name's places: the column of that full name, or else a dotted path into a JSON column."""
    if columns := _spellings(source, name, headers):
        return [Place(column) for column in columns]
    paths = [
        (column, path) for start, path in _splits(name)[1:] for column in _spellings(source, start, headers)
    ]
    by_key = [Place(column, pointer) for column, path in paths for pointer in _pointers(path)]
    return by_key + [place for column, path in paths for place in _entries(column, path.split("."))]


def _entries(column: str, steps: Sequence[str]) -> Iterator[Place]:
    """Yields the places where a path's last step, or the one before it, is the label of a list entry."""
    for at in range(max(len(steps) - 2, 0), len(steps)):
        if not steps[at].isdigit():
            yield Place(
                column, "".join(map(_step, steps[:at])), steps[at], "".join(map(_step, steps[at + 1 :]))
            )


def _spellings(source: Source, name: str, headers: Headers) -> list[str]:
    """Finds a name's columns, ignoring case and padding unless only they tell two columns apart."""
    alike = [[column for column in header if folded(column) == folded(name)] for header in headers]
    if any(len(columns) > 1 for columns in alike):
        alike = [[column for column in columns if column.strip() == name] for columns in alike]
        if max(map(len, alike)) != 1:
            raise ShieldmartError(f"{source} has two columns named {name!r}. Rename or remove one.")
    return sorted({column for columns in alike for column in columns})


def _splits(name: str) -> list[tuple[str, str]]:
    """Lists the whole name, then each way to split it at a dot, since a key may itself contain dots."""
    cuts = [(name[:at], name[at + 1 :]) for at, character in enumerate(name) if character == "."]
    return [(name, ""), *cuts[:MOST_DOTS]]


def _pointers(path: str) -> Iterator[str]:
    for key, rest in _splits(path)[: 2 if path.count(".") > MOST_DOTS else None]:
        yield from (_step(key) + deeper for deeper in (_pointers(rest) if rest else [""]))


def _step(key: str) -> str:
    return "/" + key.replace("~", "~0").replace("/", "~1")
