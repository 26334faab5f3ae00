"""Limits that stop a small file of any format from using all the memory."""

import re
from itertools import accumulate
from typing import IO
from xml.parsers import expat

from shieldmart.errors import ShieldmartError

MIB = 2**20
MOST_LINE_BYTES = 16 * MIB
MOST_NESTING = 500
TOO_LONG = f"over the limit of {MOST_LINE_BYTES // MIB} MiB"
TOO_DEEP = f"nested deeper than the limit of {MOST_NESTING}"

NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
JSON_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')


def is_too_deep(json: bytes) -> bool:
    """Whether JSON is nested over the limit. Removing strings is slow, so brackets are counted first."""
    has_many_brackets = json.count(b"{") + json.count(b"[") > MOST_NESTING
    return has_many_brackets and _brackets_run_deep(JSON_STRING.sub(b"", json))


def _brackets_run_deep(json: bytes) -> bool:
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in json.translate(None, NOT_BRACKETS))
    return any(depth > MOST_NESTING for depth in depths)


def check_packing(called: object, packed: int, unpacked: int) -> None:
    """Refuses a compressed part that would expand too far in memory. Real tables expand about tenfold."""
    if unpacked > max(4 * MOST_LINE_BYTES, 100 * packed):
        raise ShieldmartError(
            f"{called} unpacks from {packed:,} bytes to {unpacked:,}, which is over the limit of a "
            "hundredfold. Take out its oversized values, or save it as CSV."
        )


def check_xml(called: object, stream: IO[bytes]) -> None:
    """Checks the limits before a parser builds a tree. Raises ExpatError if the document is not XML."""
    depth = bytes_since_tag = 0

    def refuse(cause: str) -> None:
        raise ShieldmartError(f"{called}, line {parser.CurrentLineNumber}: {cause}. Take that part out.")

    def count_tag(change: int) -> None:
        nonlocal depth, bytes_since_tag
        depth, bytes_since_tag = depth + change, 0
        if depth > MOST_NESTING:
            refuse(f"an element is {TOO_DEEP}")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda *_: count_tag(1)
    parser.EndElementHandler = lambda *_: count_tag(-1)
    parser.EntityDeclHandler = lambda *_: refuse("it declares an entity, which could expand without limit")
    while chunk := stream.read(MIB):
        bytes_since_tag += len(chunk)
        parser.Parse(chunk)
        if bytes_since_tag > MOST_LINE_BYTES:
            refuse(f"a value is {TOO_LONG}")
    parser.Parse(b"", True)
