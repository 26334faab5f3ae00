"""Skips what people add to a table in a spreadsheet: a title, blank rows and rows of totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.readers.columns import Places, batch_of, columns_of
from shieldmart.notices import warn

MOST_TITLE_LINES = 19
MOST_TOTALS_ROWS = 3
TOTALS_LABEL = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)
FIGURE = re.compile(r"[-+\d.,% eE]*")


def body(batches: Iterator[pa.Table], header: Sequence[str], places: Places) -> Iterator[pa.Table]:
    """Keeps only the data rows and the wanted columns, from batches that have all the header's columns."""
    positions = [2 + header.index(name) for name in columns_of(places)]
    for batch in _without_totals(map(_without_blank_rows, batches)):
        yield batch_of(batch["line"], batch["flaw"], [batch[position] for position in positions])


def _without_blank_rows(batch: pa.Table) -> pa.Table:
    blank = batch
    for position in range(2, batch.num_columns):
        is_empty = pc.equal(pc.binary_length(pc.ascii_trim_whitespace(blank[position])), 0)
        blank = blank.filter(pc.fill_null(is_empty, True))
        if not len(blank):
            return batch
    return batch.filter(pc.invert(pc.is_in(batch["line"], blank["line"])))


def _without_totals(batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
    """Drops rows of totals from the end. The latest rows are held back until the file has ended."""
    held = None
    for batch in batches:
        rows = batch if held is None else pa.concat_tables([held, batch])
        passed = max(len(rows) - MOST_TOTALS_ROWS, 0)
        held = rows.slice(passed)
        yield rows.slice(0, passed)
    if held is not None:
        is_totals = [_is_totals(cells) for _, _, *cells in (row.values() for row in held.to_pylist())]
        for line in compress(held["line"].to_pylist(), is_totals):
            warn(f"Skipped line {line}, which is a row of totals.")
        yield held.filter(pc.invert(pa.array(is_totals, pa.bool_())))


def _is_totals(cells: Sequence[str | None]) -> bool:
    label, *figures = [cell.strip() for cell in cells if cell and cell.strip()] or [""]
    return bool(TOTALS_LABEL.fullmatch(label)) and all(FIGURE.fullmatch(figure) for figure in figures)
