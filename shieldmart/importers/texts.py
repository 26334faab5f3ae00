"""Prepares the texts of a file's items, for storing and for sending to judges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.transcripts import SHOWN
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import Row

# By judge, then by item, then by question: the columns of an answer.
Answers = Mapping[str, Sequence[Sequence[Row]]]
Ask = Callable[["States"], Answers]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ShieldmartError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def text_fields(columns: Sequence[str]) -> list[Field]:
    return [Field(f"text{index}", "id", column, is_named=True) for index, column in enumerate(columns)]


def joined_text(rows: pa.Table, columns: Sequence[str]) -> pa.ChunkedArray | None:
    """Joins an item's texts for storing. A tool call comes first, since that is what a person labels."""
    texts = _shown(rows, columns)
    if len(texts) < 2:
        return rows["text0"] if texts else None
    lines = {name: pc.binary_join_element_wise(name, text, ": ") for name, text in texts.items()}
    if "tool_call" in rows.column_names:
        del lines["tool_call"], lines["conversation"]
        parts = [rows["tool_call"], "\nThe conversation before it:", *lines.values(), rows["conversation"]]
        return pc.binary_join_element_wise(*parts, "\n")
    return pc.binary_join_element_wise(*lines.values(), "\n")


def _shown(rows: pa.Table, columns: Sequence[str]) -> dict[str, pa.ChunkedArray]:
    texts = {field.called: pc.fill_null(rows[field.name], "") for field in text_fields(columns)}
    return texts | {name: rows[name] for name in SHOWN if name in rows.column_names}


class States:
    """What a judge is shown of each item. These are kept on disk until the whole file has been checked."""

    def __init__(self, columns: Sequence[str], receipt: Receipt) -> None:
        self._columns, self._receipt = columns, receipt
        self._files: list[Path] = []
        self._count = 0

    def add(self, rows: pa.Table) -> pa.Table:
        """Saves the rows' texts, and returns the rows without them."""
        self._files.append(self._receipt.folder.scratch / f"states-{len(self._files)}.parquet")
        pq.write_table(pa.table(_shown(rows, self._columns)), self._files[-1], compression="zstd")
        self._count += len(rows)
        return without_texts(rows)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Row]:
        return (state for file in self._files for state in pq.read_table(file).to_pylist())

    def answers(self, ask: Ask) -> Answers:
        """Asks the judges, and adds their answers to the fingerprint, so new answers make a new version."""
        answers = ask(self)
        self._receipt.fingerprint = fingerprint([], self._receipt.fingerprint, answers)
        return answers


def without_texts(rows: pa.Table) -> pa.Table:
    return rows.drop_columns([name for name in rows.column_names if name.startswith("text") or name in SHOWN])
