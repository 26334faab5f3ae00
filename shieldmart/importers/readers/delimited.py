"""CSV and TSV, with DuckDB.

DuckDB does not say which line a row came from. So it reads a copy, in which each line starts with its number.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.readers import grid
from shieldmart.importers.readers.columns import (
    BATCH_ROWS,
    Rows,
    batch_of,
    batch_rows,
    columns_of,
    locate,
    missing,
)
from shieldmart.importers.readers.limits import MOST_LINE_BYTES, TOO_LONG
from shieldmart.importers.readers.lines import Block, blocks
from shieldmart.importers.source import Source
from shieldmart.importers.statements import sql

DELIMITERS = ",;\t|"
HEAD_LINES = 60
MOST_COLUMNS = 2**14  # as in Excel
MOST_SPARE_COLUMNS = 100
END_LINE = 0  # the number of a sentinel line at the end of the copy. Only an unclosed quote can hide it


@dataclass(frozen=True)
class Layout:
    header: list[str]
    header_end: int  # the number of the header's last line
    delimiter: str
    has_trailing_delimiter: bool
    # DuckDB keeps each row with too many values in memory, so allow as many extra as the first rows have.
    spare_columns: int
    quote: str = '"'
    batch_rows: int = BATCH_ROWS

    @property
    def named_columns(self) -> int:
        return max((at for at, name in enumerate(self.header, 1) if name.strip()), default=1)


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    layout = _find_layout(source, fields)
    places = locate(source, fields, [layout.header])
    if len(layout.header) > MOST_COLUMNS:
        raise ShieldmartError(f"{source} is over the limit of {MOST_COLUMNS:,} columns. Keep those you need.")

    def batches() -> Iterator[pa.Table]:
        copy = scratch / "numbered.csv"
        has_quotes, line_count = _write_numbered(source, layout, copy)
        readings = [replace(layout, batch_rows=batch_rows(line_count, copy.stat().st_size))]
        if layout.delimiter == "\t" and has_quotes:
            # Many programs write tabs with no quoting, and then a quote is a character like any other.
            readings.append(replace(readings[0], quote=""))
            readings.sort(key=lambda reading: _misfit(source, reading, copy))
        with connect() as connection:
            for batch in grid.body(_cells(source, readings[0], copy, connection), layout.header, places):
                cells = [pc.ascii_ltrim(column, " ") for column in batch.columns[2:]]
                yield batch_of(batch["line"], batch["flaw"], cells)
            for lines, flaws in _rejects(source, readings[0], connection):
                yield batch_of(lines, flaws, [[None] * len(lines) for _ in columns_of(places)])

    return Rows(places, batches(), has_decimal_commas=layout.delimiter == ";")


def _sound_blocks(source: Source) -> Iterator[Block]:
    for block in blocks(source):
        if block.flaw:
            raise ShieldmartError(
                f"{source}:{block.first_line}: {block.flaw}. Save the file again without it."
            )
        yield block


def _find_layout(source: Source, fields: Sequence[Field]) -> Layout:
    """Finds the header, which is the first row that names the wanted columns, and so the delimiter."""
    csv.field_size_limit(2 * MOST_LINE_BYTES)
    start = next(_sound_blocks(source), Block(1, "\n")).text
    head = [line + "\n" for line in start.split("\n", HEAD_LINES)[:HEAD_LINES]]
    layouts = (
        _layout_at(head, skipped, delimiter)
        for skipped in range(min(grid.MOST_TITLE_LINES + 1, len(head)))
        for delimiter in DELIMITERS
    )
    return min(layouts, key=lambda layout: (len(missing(fields, [layout.header])), len(layout.header) < 2))


def _layout_at(head: Sequence[str], skipped: int, delimiter: str) -> Layout:
    reader = csv.reader(head[skipped:], delimiter=delimiter, skipinitialspace=True)
    header = next(reader)[: MOST_COLUMNS + 1]
    header_end = skipped + reader.line_num
    # An extra empty value is padding only if every row has it: `0,5,` may be a decimal comma and a blank.
    extras = [row[len(header) :] for row in islice(reader, 10) if any(row)]
    spare_columns = min(max([1, *map(len, extras)]), MOST_SPARE_COLUMNS)
    return Layout(header, header_end, delimiter, all(extra == [""] for extra in extras), spare_columns)


def _write_numbered(source: Source, layout: Layout, copy: Path) -> tuple[bool, int]:
    """Copies the lines below the header as UTF-8. Returns whether any has a quote, and their count."""
    delimiter, has_quotes, count = layout.delimiter, False, 0
    with copy.open("wb") as file:
        for first_line, text, _ in _sound_blocks(source):
            has_quotes |= '"' in text
            if has_quotes and '  "' in text:  # DuckDB allows one space before a quote.
                text = re.sub(rf'(^|{re.escape(delimiter)}) {{2,}}"', r'\1 "', text, flags=re.MULTILINE)
            lines = pc.split_pattern(pa.array([text[:-1]]), "\n").values
            count += len(lines)
            numbers = pa.arange(first_line, first_line + len(lines)).cast(pa.string())
            numbered = pc.binary_join_element_wise(numbers, lines, delimiter)
            below = numbered[max(layout.header_end + 1 - first_line, 0) :]
            joined = pc.binary_join(pa.ListArray.from_arrays([0, len(below)], below), "\n")
            file.writelines([joined[0].as_buffer(), b"\n"])
        file.write(f"{END_LINE}\n".encode())
    return has_quotes, count


def _cells(
    source: Source, layout: Layout, copy: Path, connection: duckdb.DuckDBPyConnection
) -> Iterator[pa.Table]:
    last_line = None
    query = sql("delimited_rows", layout=layout, file=copy, most_bytes=MOST_LINE_BYTES)
    for batch in connection.sql(query).to_arrow_reader(layout.batch_rows):
        last_line = batch["line"][-1].as_py()
        yield pa.table(batch)
    if last_line != END_LINE:
        # If the quote is in a rejected row, this raises with its line.
        list(_rejects(source, layout, connection))
        raise _unclosed_quote(source, last_line)


def _rejects(
    source: Source, layout: Layout, connection: duckdb.DuckDBPyConnection
) -> Iterator[tuple[list[int], list[str]]]:
    """Yields the lines that DuckDB could not split into the header's columns, with the reasons."""
    flaws = {
        "TOO MANY COLUMNS": f"it has more values than the header's {len(layout.header)}",
        "UNQUOTED VALUE": "its quotes do not pair up",
        "LINE SIZE OVER MAXIMUM": f"the row is {TOO_LONG}",
    }
    result = connection.execute(sql("delimited_rejects", delimiter=layout.delimiter))
    while rows := result.fetchmany(BATCH_ROWS):
        for line, error, has_swallowed_lines in rows:
            # The rows that it swallowed cannot be recovered.
            if has_swallowed_lines and error != "TOO MANY COLUMNS":
                raise _unclosed_quote(source, line)
        yield [line for line, *_ in rows], [flaws.get(error, error.lower()) for _, error, _ in rows]


def _unclosed_quote(source: Source, line: int | None) -> ShieldmartError:
    return ShieldmartError(
        f"{source}: the quote opened on line {line} does not close properly. Close it, or double it."
    )


def _misfit(source: Source, layout: Layout, copy: Path) -> float:
    """Scores how badly a layout fits the file: the rows that do not fit the header, minus those that do."""
    try:
        with connect() as connection:
            rows = _cells(source, layout, copy, connection)
            balance = sum(len(batch) - 2 * batch["flaw"].null_count for batch in rows)
            return int(balance) + sum(len(lines) for lines, _ in _rejects(source, layout, connection))
    except ShieldmartError:
        return float("inf")
