"""Reads a text file of any size, gzipped or not, in blocks of whole lines."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO

from shieldmart.errors import ShieldmartError
from shieldmart.importers.readers.limits import MIB, MOST_LINE_BYTES, TOO_LONG
from shieldmart.importers.source import GZIP_ERRORS, Source

BLOCK_CHARACTERS = 4 * MIB


class Block(NamedTuple):
    """Whole lines that each end in a newline, or the start of one unreadable line with its `flaw`."""

    first_line: int
    text: str
    flaw: str | None = None


class Salvaged(gzip.GzipFile):
    """A gzip file that ends where its damage starts, so that the lines before that are not lost."""

    damage: str | None = None

    def read1(self, size: int = -1) -> bytes:
        try:
            return b"" if self.damage else super().read1(min(size, io.DEFAULT_BUFFER_SIZE))
        except GZIP_ERRORS as error:
            self.damage = f"the gzip file is damaged or cut short: {error}"
            return b""


@contextmanager
def open_text(source: Source, errors: str = "strict") -> Iterator[TextIO]:
    binary = Salvaged(source.path) if source.is_packed else source.path.open("rb")
    try:
        with io.TextIOWrapper(binary, source.encoding, errors) as stream:
            yield stream
    except UnicodeError as error:
        raise ShieldmartError(f"{source} is {not_text(source)}") from error


def not_text(source: Source) -> str:
    remedy = "Save it as UTF-8, or give its --encoding, such as cp1252 or utf-16."
    return f"not {source.encoding.upper()} text. {remedy}"


def damage_of(stream: TextIO) -> str | None:
    return getattr(stream.buffer, "damage", None)


def start_of(source: Source) -> str:
    """Returns the start of the text, which is enough to detect its layout."""
    with open_text(source, "replace") as stream:
        return stream.read(2**16).lstrip("\ufeff \t\n")


def blocks(source: Source, errors: str = "strict") -> Iterator[Block]:
    line = 1
    with open_text(source, errors) as stream:
        while text := stream.read(BLOCK_CHARACTERS) + stream.readline(MOST_LINE_BYTES):
            whole, newline, last = text.removeprefix("\ufeff").rpartition("\n")
            if newline:
                yield Block(line, whole + newline)
                line += whole.count("\n") + 1
            if len(last) >= MOST_LINE_BYTES:
                yield Block(line, last[:1000], f"the line is {TOO_LONG}")
                line += 1
                while (rest := stream.readline(BLOCK_CHARACTERS)) and not rest.endswith("\n"):
                    pass
            elif last and not damage_of(stream):
                yield Block(line, last + "\n")
        if damage := damage_of(stream):
            yield Block(line, "", damage)
