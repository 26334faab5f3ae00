"""A JSON document that is read whole."""

import json
from collections.abc import Collection, Iterator
from typing import IO, Any

from shieldmart.errors import ShieldmartError
from shieldmart.importers.readers.limits import MIB, MOST_LINE_BYTES, TOO_DEEP, is_too_deep
from shieldmart.importers.readers.lines import open_text
from shieldmart.importers.source import GZIP_ERRORS, Source
from shieldmart.words import quoted

MOST_DOCUMENT_BYTES = 4 * MOST_LINE_BYTES


def parsed(called: object, stream: IO[bytes], encoding: str, remedy: str) -> Any:
    raw = stream.read(MOST_DOCUMENT_BYTES + 1)
    if len(raw) > MOST_DOCUMENT_BYTES:
        raise ShieldmartError(f"{called} is over the limit of {MOST_DOCUMENT_BYTES // MIB} MiB. {remedy}")
    if is_too_deep(raw):
        raise ShieldmartError(f"{called} is {TOO_DEEP}. Take that part out.")
    return json.loads(raw.decode(encoding).removeprefix("\ufeff"))


def document_of(source: Source, remedy: str = "Save its rows as one array, or one on each line.") -> Any:
    try:
        with open_text(source) as text:
            return parsed(source, text.buffer, source.encoding, remedy)
    except (ValueError, *GZIP_ERRORS) as error:
        raise ShieldmartError(f"{source} is not one whole JSON document ({error}). Copy it again.") from error


def rows_in(source: Source, path: str) -> list[Any]:
    """Returns the array of rows at a dotted path."""
    arrays = dict(_arrays(document_of(source)))
    if path not in arrays:
        raise ShieldmartError(f"{source} has no array of objects at {path!r}. {_remedy(arrays)}")
    return arrays[path]


def needs_rows(source: Source) -> ShieldmartError:
    arrays = dict(_arrays(document_of(source)))
    return ShieldmartError(f"{source} is one JSON object, and not a table. {_remedy(arrays)}")


def _remedy(arrays: Collection[str]) -> str:
    if arrays:
        return f"Name the array that has its rows with --rows. Its arrays are: {quoted(list(arrays))}."
    return "Save its rows as an array, or one on each line."


def _arrays(value: Any, *path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _arrays(part, *path, key)
    elif isinstance(value, list) and any(isinstance(row, dict) for row in value):
        yield ".".join(path), value
