"""JSON Lines, or one JSON array of objects, with DuckDB. An array's rows are numbered by their position."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.readers.columns import Rows, columns_of, locate, missing
from shieldmart.importers.readers.documents import needs_rows, rows_in
from shieldmart.importers.readers.limits import MOST_LINE_BYTES, MOST_NESTING, TOO_DEEP, TOO_LONG, is_too_deep
from shieldmart.importers.readers.lines import (
    BLOCK_CHARACTERS,
    blocks,
    damage_of,
    not_text,
    open_text,
    start_of,
)
from shieldmart.importers.source import Source
from shieldmart.importers.statements import sql

# An escaped backslash, a whole surrogate pair, or half of one.
ESCAPE = re.compile(r"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w")


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    start, copy = start_of(source), None
    if source.rows:
        copy = scratch / "array.json"
        copy.write_text(_without_lone_surrogates(json.dumps(rows_in(source, source.rows))))
    elif re.match(r"\[\s*[{\]]", start):
        copy = _utf8_copy(source, scratch / "array.json")

    def select(statement: str, **values: object) -> Iterator[pa.Table]:
        with connect() as connection:
            for documents in _elements(source, copy) if copy else json_lines(source):
                connection.register("documents", documents)
                yield connection.sql(sql(statement, **values)).to_arrow_table()

    headers = {tuple(keys): None for table in select("json_keys") for keys in table["keys"].to_pylist()}
    is_spread = not headers and re.match(r"{\s*\n", start)
    is_on_one_line = "\n" not in start.strip() and re.search(r"\[\s*{", start) and missing(fields, headers)
    if not copy and (is_spread or (headers and is_on_one_line)):
        raise needs_rows(source)
    places = locate(source, fields, headers)
    return Rows(places, select("json_rows", keys=columns_of(places)))


def json_lines(source: Source) -> Iterator[pa.Table]:
    """Yields tables with the columns line, text and flaw. Blank lines are skipped, but keep their numbers."""
    for first_line, text, flaw in blocks(source, errors="surrogateescape"):
        if flaw:
            yield pa.table({"line": [first_line], "text": [_excerpt(text)], "flaw": [flaw]})
        else:
            lines = _documents(source, first_line, _without_lone_surrogates(text).split("\n"))
            yield lines.filter(pc.not_equal(lines["text"], ""))


def _documents(source: Source, first_line: int, texts: list[str]) -> pa.Table:
    """Makes a table of lines. A line that is over a limit or undecodable gets a flaw, and is cut short."""
    flaws: list[str | None] = [None] * len(texts)
    for index, text in enumerate(texts):
        if (len(text) > MOST_NESTING or not text.isascii()) and (flaw := _flaw(source, text)):
            texts[index], flaws[index] = _excerpt(text), flaw
    return pa.table(
        {
            "line": pa.arange(first_line, first_line + len(texts)),
            "text": pc.utf8_ltrim(pa.array(texts, pa.string()), "\ufeff \t"),
            "flaw": pa.array(flaws, pa.string()),
        }
    )


def _flaw(source: Source, text: str) -> str | None:
    try:
        raw = text.encode()
    except UnicodeEncodeError:
        return f"the line is {not_text(source)}"
    if len(raw) > MOST_LINE_BYTES:
        return f"the line is {TOO_LONG}"
    return f"the line is {TOO_DEEP}" if is_too_deep(raw) else None


def _excerpt(text: str) -> str:
    return text[:1000].encode(errors="replace").decode()


def _without_lone_surrogates(text: str) -> str:
    """Replaces half an emoji (a lone surrogate), which is not valid JSON, with U+FFFD."""
    # One character is much faster to find.
    has_surrogates = "\\" in text and ("\\ud" in text or "\\uD" in text)
    return ESCAPE.sub(lambda found: found[1] or "\\ufffd", text) if has_surrogates else text


def _utf8_copy(source: Source, copy: Path) -> Path:
    """Copies a JSON array as UTF-8.

    The array may be one line of any length, so it is split into chunks at commas, which never occur inside an
    escape.
    """
    rest = ""
    with open_text(source) as stream, copy.open("w", encoding="utf-8") as file:
        while chunk := stream.read(BLOCK_CHARACTERS):
            whole, comma, rest = (rest + chunk).removeprefix("\ufeff").rpartition(",")
            file.write(_without_lone_surrogates(whole + comma))
            if len(rest) > MOST_LINE_BYTES:
                raise ShieldmartError(f"{source} has a value that is {TOO_LONG}. Take it out.")
        file.write(_without_lone_surrogates(rest))
        if damage := damage_of(stream):
            raise ShieldmartError(f"{source}: {damage}. Copy it again.")
    return copy


def _elements(source: Source, array: Path) -> Iterator[pa.Table]:
    query = sql("json_elements", file=array, most_bytes=MOST_LINE_BYTES)
    position, size = 1, 0
    texts: list[str] = []
    try:
        with connect() as connection:
            for batch in connection.sql(query).to_arrow_reader(16):
                texts += (text or "null" for text in batch["json"].to_pylist())
                if (size := size + batch.nbytes) > BLOCK_CHARACTERS:
                    yield _documents(source, position, texts)
                    position, texts, size = position + len(texts), [], 0
            yield _documents(source, position, texts)
    except (duckdb.InvalidInputException, OSError) as error:
        cause = (
            f"has a row that is {TOO_LONG}" if "maximum_object_size" in str(error) else "is not valid JSON"
        )
        raise ShieldmartError(
            f"{source} starts as a JSON array, but {cause}. Fix it, or save one row on each line, so that a "
            "bad row can be skipped."
        ) from error
