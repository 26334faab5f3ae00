"""One sheet of an Excel workbook, with openpyxl. A formula gives the value that was last saved for it."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers import grid
from shieldmart.importers.readers.columns import Rows, batch_of, columns_of, folded, locate, missing
from shieldmart.importers.readers.formulas import uncalculated_cells
from shieldmart.importers.readers.limits import check_packing, check_xml
from shieldmart.importers.source import Source
from shieldmart.notices import warn

BATCH_CELLS = 500_000

NumberedRow = tuple[int, list[str]]


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    uncalculated: dict[int, str] = {}
    rows = _rows(source, uncalculated)
    head = list(islice(rows, grid.MOST_TITLE_LINES + 1)) or [(1, [])]
    header_line, header = min(
        head, key=lambda row: (len(missing(fields, [row[1]])), sum(map(bool, row[1])) < 2)
    )
    places = locate(source, fields, [header])
    for name in columns_of(places):
        if cell := uncalculated.get(header.index(name)):
            raise ShieldmartError(
                f"The column {name!r} of {source} has formulas that were never calculated, as in {cell}. "
                "Recalculate the workbook in a spreadsheet program and save it, or write plain values."
            )
    batches = _batches(chain(head[header_line:], rows), len(header))
    return Rows(places, grid.body(batches, header, places))


def _batches(rows: Iterator[NumberedRow], width: int) -> Iterator[pa.Table]:
    """Cells to the right of the header are notes, and no part of the table."""
    while batch := list(islice(rows, BATCH_CELLS // width)):
        columns = [[cells[at] if at < len(cells) else "" for _, cells in batch] for at in range(width)]
        yield batch_of([line for line, _ in batch], [None] * len(batch), columns)


def _rows(source: Source, uncalculated: dict[int, str]) -> Iterator[NumberedRow]:
    """Before the first row it fills `uncalculated`: by a column's position, a formula that has no value."""
    import openpyxl  # It takes a tenth of a second, which other formats should not pay.
    from openpyxl.utils import column_index_from_string

    try:
        with source.path.open("rb") as file:
            archive = zipfile.ZipFile(file)
            _check_parts(source, archive)
            sheet = _pick_sheet(
                source, openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            )
            for letters, cell in uncalculated_cells(archive, sheet._worksheet_path).items():
                uncalculated[column_index_from_string(letters or "A") - 1] = cell
            sheet.reset_dimensions()  # Some programs state a size that is too small.
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield line, ["" if value is None else str(value) for value in values]
    except (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, KeyError, ValueError) as error:
        raise ShieldmartError(
            f"{source} cannot be read as a workbook: {error}. Save it as .xlsx with no password, or as CSV."
        ) from error


def _check_parts(source: Source, archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    check_packing(source, sum(part.compress_size for part in parts), sum(part.file_size for part in parts))
    for part in parts:
        if part.filename.endswith((".xml", ".rels")):
            with archive.open(part) as stream:
                check_xml(f"{part.filename} in {source}", stream)


def _pick_sheet(source: Source, sheets: Sequence[Any]) -> Any:
    names = ", ".join(repr(sheet.title) for sheet in sheets)
    if source.sheet is None:
        first = min(sheets, key=lambda sheet: sheet.sheet_state != "visible")
        if len(sheets) > 1:
            warn(f"Reading the sheet {first.title!r}. --sheet picks among {names}.")
        return first
    for sheet in sheets:
        if folded(sheet.title) == folded(source.sheet):
            return sheet
    raise ShieldmartError(f"{source} has no sheet {source.sheet!r}. Its sheets are: {names}.")
