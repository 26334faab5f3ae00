"""Prints the result of a user's query."""

import csv
import json
import math
import sys
from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal
from typing import Any

import duckdb

from shieldmart.cli.terminal import print_grid
from shieldmart.errors import ShieldmartError
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Marts

# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def print_query(marts: Marts, sql: str, form: str) -> None:
    try:
        if [statement.type for statement in duckdb.extract_statements(sql)] != [duckdb.StatementType.SELECT]:
            raise ShieldmartError('Give one query that only reads, such as "select * from aggregates".')
        # The projection tells repeated column names apart, which would collide as JSON keys.
        result = marts.connection.sql(sql).select("*").to_arrow_table()
    except duckdb.Error as error:
        raise ShieldmartError(f'{error}\n"show tables" lists the marts.') from error

    try:
        rows = result.to_pylist()
    except OverflowError as error:
        raise ShieldmartError(
            "A date in the result is outside the years 1 to 9999. Cast it to text."
        ) from error
    if form == "json":
        print(json.dumps(_plain(rows), indent=1, ensure_ascii=False, default=str))
    elif form == "csv":
        print_csv([result.column_names, *(row.values() for row in rows)])
    else:
        is_text = [str(field.type) == "string" for field in result.schema]
        cells = [[f"{v:.6g}" if isinstance(v, float) else text(v) for v in row.values()] for row in rows]
        print_grid(result.column_names, is_text, cells)


def print_csv(lines: Iterable[Iterable[Any]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(_defused, line) for line in lines)


def _defused(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _plain(value: Any) -> Any:
    match value:
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 else float(value)
        case float() if not math.isfinite(value):
            return None
        case date() | time():
            return value.isoformat()
    return value
