"""Declared types. Every value arrives as text and is converted on its own, so none is guessed or coerced."""

from dataclasses import dataclass

import duckdb

from shieldmart.importers.statements import sql

EXPECTED = {
    **dict.fromkeys(("number", "amount"), "a number without a unit or a thousands separator"),
    "whole": "a whole number",
    "flag": "true/false, 1/0 or yes/no",
    "time": "an ISO 8601 time or Unix seconds",
    "object": "a JSON object",
}


@dataclass(frozen=True)
class Field:
    name: str  # in the records
    kind: str = "text"
    source: str = ""  # what the user's file calls it, where that differs
    is_needed: bool | str = False  # or the SQL condition under which it is

    @property
    def called(self) -> str:
        return self.source or self.name

    @property
    def expected(self) -> str | None:
        """What a value must look like, for the kinds that not every text is."""
        return EXPECTED.get(self.kind)


def connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
    connection.execute(sql("conversions"))
    return connection


def as_grade(text: str) -> str:
    with connect() as connection:
        return str(connection.execute("select as_grade($1)", [text]).fetchall()[0][0])
