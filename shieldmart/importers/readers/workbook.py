"""One sheet of an Excel workbook, with calamine. A formula gives the value that was last saved for it."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from xml.parsers.expat import ExpatError

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers import grid
from shieldmart.importers.readers.columns import Rows, batch_of, columns_of, folded, locate, missing
from shieldmart.importers.readers.limits import check_packing, check_xml
from shieldmart.importers.readers.sheet_cells import survey
from shieldmart.importers.source import Source
from shieldmart.notices import warn

BATCH_CELLS = 500_000
MOST_CELLS = 10_000_000  # The whole sheet is held in memory, with its empty cells.

NumberedRow = tuple[int, list[str]]


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    rows, uncalculated = _open_sheet(source)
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
    """Yields the rows in batches. Cells to the right of the header are taken as notes, and dropped."""
    while batch := list(islice(rows, BATCH_CELLS // width)):
        columns = [[cells[at] if at < len(cells) else "" for _, cells in batch] for at in range(width)]
        yield batch_of([line for line, _ in batch], [None] * len(batch), columns)


def _open_sheet(source: Source) -> tuple[Iterator[NumberedRow], dict[int, str]]:
    """Returns the sheet's rows, and a cell with an uncalculated formula for each column that has one."""
    try:
        with zipfile.ZipFile(source.path) as archive, source.path.open("rb") as file:
            _check_parts(source, archive)
            book = CalamineWorkbook.from_filelike(file)
            name = _pick_sheet(source, book.sheets_metadata)
            found = survey(archive, name)
        if found.cells > MOST_CELLS:
            raise ShieldmartError(
                f"The sheet {name!r} of {source} spans {found.cells:,} cells, which is over the limit of "
                f"{MOST_CELLS:,}. Delete any stray cell far from the table, or save it as CSV."
            )
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    except (
        zipfile.BadZipFile,
        zlib.error,
        ExpatError,
        EOFError,
        KeyError,
        ValueError,
        CalamineError,
    ) as error:
        raise ShieldmartError(
            f"{source} cannot be read as a workbook: {error}. Save it as .xlsx with no password, or as CSV."
        ) from error
    # The rows start with the sheet's first, but each leaves out the empty columns on the left.
    margin = [""] * sheet.start[1] if sheet.start else []
    rows = (
        margin + list(map(_text, values))
        for values in (sheet.iter_rows(preserve_errors=True) if sheet.start else ())
    )
    return enumerate(rows, 1), found.uncalculated


def _text(value: object) -> str:
    """Converts a cell to text. A workbook stores every number as a float, so `.0` is dropped."""
    if isinstance(value, CellError):
        return value.value
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _check_parts(source: Source, archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    check_packing(source, sum(part.compress_size for part in parts), sum(part.file_size for part in parts))
    for part in parts:
        if part.filename.endswith((".xml", ".rels")):
            with archive.open(part) as stream:
                check_xml(f"{part.filename} in {source}", stream)


def _pick_sheet(source: Source, found: Sequence[SheetMetadata]) -> str:
    sheets = [sheet for sheet in found if sheet.typ == SheetTypeEnum.WorkSheet]
    names = ", ".join(repr(sheet.name) for sheet in sheets) or "none"
    named = [sheet for sheet in sheets if source.sheet is None or folded(sheet.name) == folded(source.sheet)]
    if not named:
        raise ShieldmartError(
            f"{source} has no sheet {source.sheet or 'of cells'!r}. Its sheets are: {names}."
        )
    first = min(named, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    if len(named) > 1:
        warn(f"Reading the sheet {first.name!r}. To read another, give --sheet. The sheets are: {names}.")
    return first.name
