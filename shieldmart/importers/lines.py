"""The numbered lines of a JSON Lines file, however large, with those that are past reading marked."""

from __future__ import annotations

import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader, FileIO
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

MOST_LINE_BYTES = 16 * 2**20
MOST_NESTING = 500
NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
JSON_STRING = rb'"(?:[^"\\]|\\.)*+"'


class Line(NamedTuple):
    number: int
    text: str
    flaw: str | None = None


def open_bytes(path: Path) -> gzip.GzipFile | BufferedReader[FileIO]:
    return gzip.open(path) if path.suffix.lower() == ".gz" else BufferedReader(FileIO(path), 2**16)


def json_lines(path: Path) -> Iterator[Line]:
    """Blank lines are skipped, and counted."""
    with open_bytes(path) as stream:
        for number in count(1):
            try:
                raw = rest = stream.readline(MOST_LINE_BYTES + 1)
                while len(rest) > MOST_LINE_BYTES and not rest.endswith(b"\n"):
                    rest = stream.readline(MOST_LINE_BYTES + 1)
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                yield Line(number, "", f"the gzip file is damaged or cut short: {error}")
                return
            if not raw:
                return
            line = _line(number, raw)
            if line.flaw or line.text:
                yield line


def _line(number: int, raw: bytes) -> Line:
    if len(raw) > MOST_LINE_BYTES:
        flaw = f"the line is over the limit of {MOST_LINE_BYTES // 2**20} MiB"
    elif _is_too_deep(raw) and _is_too_deep(re.sub(JSON_STRING, b"", raw)):
        flaw = f"the line is nested deeper than the limit of {MOST_NESTING}"
    else:
        try:
            return Line(number, raw.decode("utf-8-sig").lstrip())
        except UnicodeDecodeError:
            flaw = "the line is not UTF-8 text"
    return Line(number, raw[:1000].decode(errors="replace"), flaw)


def _is_too_deep(raw: bytes) -> bool:
    brackets = raw.translate(None, NOT_BRACKETS)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    return len(brackets) > MOST_NESTING and any(depth > MOST_NESTING for depth in depths)
