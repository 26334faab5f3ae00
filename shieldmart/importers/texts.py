"""The `--text` columns of a file: as they are stored, and as they are put to judges."""

from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.fields import Field
from shieldmart.importers.receipt import Receipt
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import Row

# By judge, then by item, then by question: the columns of an answer.
Answers = Mapping[str, Sequence[Sequence[Row]]]
Ask = Callable[[list[Row]], Answers]


def text_fields(columns: Sequence[str]) -> list[Field]:
    return [Field(f"text{index}", "id", column, is_named=True) for index, column in enumerate(columns)]


def joined_text(rows: pa.Table, columns: Sequence[str]) -> pa.ChunkedArray | None:
    texts = [rows[field.name] for field in text_fields(columns)]
    if len(texts) < 2:
        return next(iter(texts), None)
    named = zip(columns, texts, strict=True)
    lines = [pc.binary_join_element_wise(name, text, ": ", null_handling="replace") for name, text in named]
    return pc.binary_join_element_wise(*lines, "\n")


def ask_about(rows: pa.Table, columns: Sequence[str], ask: Ask, receipt: Receipt) -> Answers:
    """A judge sees these columns and no other. The same file with other answers is other content."""
    texts = {field.called: pc.fill_null(rows[field.name], "") for field in text_fields(columns)}
    answers = ask(pa.table(texts).to_pylist())
    receipt.fingerprint = fingerprint([], receipt.fingerprint, answers)
    return answers
