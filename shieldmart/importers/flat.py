"""Reads the rows of a CSV, TSV, JSON Lines or Parquet file in batches, each row with its line number."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.lines import MOST_LINE_BYTES, json_lines, open_bytes
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.statements import sql

BATCH_ROWS = 50_000
MOST_TITLE_LINES = 20
DELIMITERS = ",;\t|"

# A row's line, then its values by folded column name, or else what is wrong with it.
Row = tuple[int, Mapping[str, Any] | str]


def folded(name: str) -> str:
    return "_".join(name.casefold().split())


class FlatFile:
    """`columns` must be in the file, although their values may be empty. A field called `a|b` reads b where
    a is absent. Two rows that agree on the `unique` fields refuse the import.
    """

    def __init__(
        self, path: Path, fields: Sequence[Field], columns: Sequence[str] = (), unique: Sequence[Field] = ()
    ) -> None:
        self.path, self.name, self.fields = path, path.name, fields
        self._columns = [*columns, *(field.called for field in fields if field.is_needed is True)]
        self._unique = unique
        self._lines_by_key: dict[tuple[str, ...], int] = {}
        self._delimiter = ""

    def batches(self, receipt: Receipt) -> Iterator[pa.Table]:
        """The typed rows, with `file` and `line`. The others go to the receipt."""
        suffix = Path(self.path.name.lower().removesuffix(".gz")).suffix
        readers = {".parquet": self._parquet, **dict.fromkeys((".jsonl", ".ndjson", ".json"), self._json)}
        rows = readers.get(suffix, self._delimited)()
        with connect() as connection:
            while batch := list(islice(rows, BATCH_ROWS)):
                connection.execute("set variable has_decimal_commas = ?", [self._delimiter == ";"])
                connection.register("texts", self._texts(batch))
                table = connection.sql(sql("flat_rows", fields=self.fields)).to_arrow_table()
                self._refuse_repeats(table)
                is_sound = pc.is_null(table["problem"])
                problems = table.filter(pc.invert(is_sound)).select(["file", "line", "problem", "detail"])
                receipt.set_aside(problems.rename_columns({"problem": "reason"}))
                sound = table.filter(is_sound)
                receipt.taken += len(sound)
                yield sound

    def _refuse_repeats(self, table: pa.Table) -> None:
        keys = zip(*(table[field.name].to_pylist() for field in self._unique), strict=True)
        for key, line in zip(keys, table["line"].to_pylist(), strict=False):
            if None not in key and (first := self._lines_by_key.setdefault(key, line)) != line:
                raise ShieldmartError(
                    f"{self.path} has {' / '.join(map(repr, key))} twice, on lines {first} and {line}. "
                    "Keep the one that should count."
                )

    def _texts(self, batch: Sequence[Row]) -> pa.Table:
        records = [{} if isinstance(row, str) else row for _, row in batch]
        columns = {
            "file": [self.name] * len(batch),
            "flaw": [r if isinstance(r, str) else None for _, r in batch],
        }
        for field in self.fields:
            values: list[Any] = [None] * len(batch)
            for name in _names(field.called):
                values = [
                    _text(record.get(name)) if value in (None, "") else value
                    for value, record in zip(values, records, strict=True)
                ]
            columns[field.name] = values
        texts = {name: pa.array(values, pa.string()) for name, values in columns.items()}
        return pa.table({"line": [line for line, _ in batch], **texts})

    def _missing(self, header: Sequence[str]) -> list[str]:
        present = set(map(folded, header))
        return [column for column in self._columns if present.isdisjoint(_names(column))]

    def _check(self, header: Sequence[str]) -> None:
        if missing := self._missing(header):
            found = ", ".join(map(repr, header[:30])) or "none"
            raise ShieldmartError(f"{self.path} has no column {missing[0]!r}. Its columns are: {found}.")
        for name in (name for field in self.fields for name in _names(field.called)):
            if list(map(folded, header)).count(name) > 1:
                raise ShieldmartError(f"{self.path} has two columns named {name!r}. Rename or remove one.")

    def _delimited(self) -> Iterator[Row]:
        csv.field_size_limit(MOST_LINE_BYTES)
        try:
            with io.TextIOWrapper(open_bytes(self.path), encoding="utf-8-sig", newline="") as stream:
                # The header is the first line that names the columns. That settles the delimiter too.
                readings = [
                    (next(csv.reader([line], delimiter=delimiter), []), number, delimiter)
                    for number, line in enumerate(islice(stream, MOST_TITLE_LINES), 1)
                    for delimiter in DELIMITERS
                ] or [([], 0, ",")]
                header, skipped, self._delimiter = min(readings, key=self._header_rank)
                self._check(header)
                stream.seek(0)
                yield from self._cells(islice(stream, skipped, None), list(map(folded, header)), skipped)
        except UnicodeDecodeError as error:
            raise ShieldmartError(f"{self.path} is not UTF-8 text. Save it as CSV UTF-8.") from error
        except (csv.Error, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ShieldmartError(f"{self.path} cannot be read as CSV: {error}.") from error

    def _header_rank(self, reading: tuple[list[str], int, str]) -> tuple[int, bool]:
        return len(self._missing(reading[0])), len(reading[0]) < 2

    def _cells(self, lines: Iterator[str], header: Sequence[str], skipped: int) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self._delimiter, strict=True, skipinitialspace=True)
        while True:
            line = skipped + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                if skipped + reader.line_num > line:  # The rows that it swallowed cannot be told apart.
                    raise csv.Error(f"the quote opened on line {line} does not close properly") from error
                yield line, f"its quotes do not pair up ({error})"
                continue
            if not any(cell.strip() for cell in cells):
                continue
            if len(cells) == len(header):
                yield line, dict(zip(header, cells, strict=True))
            else:
                yield line, f"it has {len(cells)} values, and the header has {len(header)}"

    def _json(self) -> Iterator[Row]:
        keys: dict[str, str] = {}
        for number, text, flaw in json_lines(self.path):
            try:
                record = None if flaw else json.loads(text)
                json.dumps(record, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
            except (ValueError, RecursionError):
                record = None
            if isinstance(record, dict):
                keys |= {folded(key): key for key in record}
                yield number, {folded(key): value for key, value in record.items()}
            else:
                yield number, flaw or "the line is not one whole JSON object"
        if keys:
            self._check(list(keys.values()))

    def _parquet(self) -> Iterator[Row]:
        try:
            file = pq.ParquetFile(self.path)
            self._check(file.schema_arrow.names)
            wanted = {name for field in self.fields for name in _names(field.called)}
            columns = [name for name in file.schema_arrow.names if folded(name) in wanted]
            # Through text, a 32-bit 0.7 stays 0.7 and does not slip into the bin below.
            types = [(name, file.schema_arrow.field(name).type) for name in columns]
            schema = pa.schema(
                (name, kind if pa.types.is_nested(kind) else pa.string()) for name, kind in types
            )
            batches = (
                b.cast(schema).rename_columns(list(map(folded, columns)))
                for b in file.iter_batches(columns=columns)
            )
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
        except pa.ArrowException as error:
            raise ShieldmartError(f"{self.path} cannot be read as Parquet: {error}") from error


def _names(column: str) -> list[str]:
    return [folded(name) for name in dict.fromkeys([column, *column.split("|")])]


def _text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, default=str)
