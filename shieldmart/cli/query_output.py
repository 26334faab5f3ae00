"""Prints a table, such as the result of a user's query."""

import csv
import json
import math
import sys
from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal
from typing import Any

import pyarrow as pa

from shieldmart.cli.terminal import show
from shieldmart.errors import ShieldmartError
from shieldmart.reading.formats import text
from shieldmart.verdicts.passage import Grid

# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def print_table(result: pa.Table, form: str) -> None:
    try:
        rows = result.to_pylist()
    except OverflowError as error:
        raise ShieldmartError(
            "A date in the result is outside the years 1 to 9999. Cast it to text."
        ) from error
    if form == "json":
        print(json.dumps(_plain(rows), indent=1, ensure_ascii=False, default=str))
    elif form == "csv":
        _print_csv([result.column_names, *(row.values() for row in rows)])
    else:
        is_text = [str(field.type) == "string" for field in result.schema]
        cells = [[f"{v:.6g}" if isinstance(v, float) else text(v) for v in row.values()] for row in rows]
        show([Grid(result.column_names, is_text, cells)])


def _print_csv(lines: Iterable[Iterable[Any]]) -> None:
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
