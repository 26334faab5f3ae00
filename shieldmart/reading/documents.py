"""How rows of the marts become JSON. Programs depend on it: add keys, and never rename or retype one."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from typing import Any

from shieldmart.reading.marts import Row

# The first pattern to match a column's name gives its decimals. Settings are never rounded.
DECIMALS = {
    r"^([tp]_allow|[tp]_block|floor_s|lo|hi|threshold|budget|max_(missed|false_blocks|escalated))$": None,
    r"usd$": 6,
    r"return|violations_per_episode|^crash_rate|^wall_seconds": 3,
    r"(^|_)ms(_|$)|^mean_steps": 1,
    r"": 4,
}


@dataclass(frozen=True)
class Encoded:
    """A long list whose items are already JSON. As text they take a tenth of the memory."""

    items: Sequence[bytes]


def pieces(document: Any) -> Iterator[bytes]:
    """Yields the document as JSON, in pieces. Each item of an `Encoded` list has one line."""
    mark, lists = secrets.token_hex(), []

    def set_aside(encoded: Encoded) -> str:
        lists.append(encoded.items)
        return mark

    first, *rest = json.dumps(document, indent=1, allow_nan=False, default=set_aside).split(f'"{mark}"')
    yield first.encode()
    for items, after in zip(lists, rest, strict=True):
        yield b"["
        yield from ((b",\n" if place else b"\n") + item for place, item in enumerate(items))
        yield b"]" + after.encode()
    yield b"\n"


def dumps(document: Any) -> bytes:
    return b"".join(pieces(document))


def shown(column: str, value: Any) -> Any:
    if isinstance(value, float) and (decimals := _decimals(column)):
        return round(value, decimals) + 0.0
    if isinstance(value, datetime):
        return value.replace(tzinfo=UTC).isoformat(timespec="seconds")
    return value.isoformat() if isinstance(value, date) else value


@cache
def _decimals(column: str) -> int | None:
    return next(decimals for pattern, decimals in DECIMALS.items() if re.search(pattern, column))


def pick(row: Row, columns: str) -> Row:
    """Returns the space-separated columns of a row, each with its confidence interval if it has one."""
    names = (f"{column}{suffix}" for column in columns.split() for suffix in ("", "_ci_low", "_ci_high"))
    return {name: shown(name, row[name]) for name in names if name in row}


def whole(rows: Iterable[Row], *without: str, subject_key: str | None = None) -> list[Row]:
    """Returns the rows without the named columns. `subject` is dropped too, or renamed to `subject_key`."""
    keys = dict.fromkeys(["is_current", "folder_key", *without]) | {"subject": subject_key}
    return [
        {key: shown(column, value) for column, value in row.items() if (key := keys.get(column, column))}
        for row in rows
    ]


def zeroed(row: Row, columns: Iterable[str]) -> Row:
    """Returns the columns with 0 for unavailable, for the few keys where consoles expect that.

    A count beside them tells a real 0 from an unavailable value.
    """
    return {column: shown(column, row.get(column) or 0.0) for column in columns}


def operator_answers(row: Row) -> Row:
    return {"approve": row["approvals"], "deny": row["denials"], "override": row["overrides"]}


def by_subject(rows: Iterable[Row]) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row["subject"]] += whole([row], "version", "observed_at")
    return grouped


def explained(rows: Iterable[Row], key: str, column: str, words: Mapping[Any, str]) -> list[Row]:
    """Adds `key` to each row, with the words for the code in `column`."""
    return [row | {key: words.get(row[column])} for row in rows]
