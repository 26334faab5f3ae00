"""The fields that an import reads. Values arrive as text and are converted one by one, never guessed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from shieldmart.importers.statements import sql
from shieldmart.store import engine
from shieldmart.store.quoting import literal

EXPECTED = {
    **dict.fromkeys(
        ("number", "amount", "probability", "percent"), "a number without a unit or a thousands separator"
    ),
    "whole": "a whole number",
    "flag": "true/false, 1/0 or yes/no",
    "time": "an ISO 8601 time, a Unix time or the serial date of a spreadsheet",
    "object": "a JSON object",
}


@dataclass(frozen=True)
class Field:
    name: str  # in the records
    kind: str = "text"
    source: str = ""  # what the user's file calls it, where that differs
    is_needed: bool | str = False  # or a SQL condition that says when the value is required
    lack: str = ""  # what to say in place of "NAME is missing"
    is_named: bool = False  # the user named the column, so it must exist, though values may be empty
    fallbacks: tuple[str, ...] = ()  # other names, for a row that has no value under the first
    fails_alone: bool = False  # a bad value gives <name>_problem, and the rest of its row is kept

    @property
    def called(self) -> str:
        return self.source or self.name

    @property
    def names(self) -> tuple[str, ...]:
        return self.called, *self.fallbacks

    @property
    def needs_column(self) -> bool:
        return self.is_named or self.is_needed is True

    @property
    def may_be_wrapped(self) -> bool:
        return self.kind in ("flag", "class", "grade", "number", "probability", "percent")

    @property
    def expected(self) -> str | None:
        """Describes a valid value, for error messages. None for kinds that accept any text."""
        return EXPECTED.get(self.kind)


def connect(scratch: Path | None = None) -> duckdb.DuckDBPyConnection:
    """Opens DuckDB with the conversion macros. Given `scratch`, it caps its memory and spills there."""
    connection = engine.connect(threads=1)
    connection.execute(sql("conversions"))
    if scratch:
        limit_memory(connection, scratch)
    return connection


def limit_memory(connection: duckdb.DuckDBPyConnection, scratch: Path) -> None:
    """Caps DuckDB's memory, and has it spill to `scratch` beyond that."""
    connection.execute(f"set temp_directory = {literal(scratch / 'spill')}")
    connection.execute("set memory_limit = '300MB'")


def convert(kind: str, texts: Sequence[str]) -> list[Any]:
    """Converts values from the command line in the same way as a file's values of this kind."""
    if not texts:
        return []
    with connect() as connection:
        rows = connection.execute(f"select as_{kind}(unnest($1::text[]))", [list(texts)]).fetchall()
    return [value for (value,) in rows]
