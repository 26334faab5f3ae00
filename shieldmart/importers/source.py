"""A user's input file, with the options that say how to read it."""

import gzip
import os
import shutil
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

STANDARD_INPUT = "standard input"
GZIP_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error)
# Standard input has no extension, so its first bytes decide the format.
SUFFIXES_BY_START = {b"PAR1": ".parquet", b"PK\x03\x04": ".xlsx", b"{": ".json", b"[": ".json", b"<": ".xml"}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # in records and messages
    encoding: str = "utf-8"
    sheet: str | None = None
    rows: str | None = None
    scorer: str | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def is_packed(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    @property
    def choices(self) -> dict[str, str | None]:
        """The reading options that change the rows, and so belong in the import's fingerprint."""
        encoding = None if self.encoding == "utf-8" else self.encoding
        return {"encoding": encoding, "sheet": self.sheet, "scorer": self.scorer, "rows": self.rows}


def name_of(path: Path) -> str:
    """Returns a file's name as valid UTF-8, which the records require and the file system does not."""
    return os.fsencode(path.name).decode(errors="replace")


def spool(stream: IO[bytes], folder: Path) -> Path:
    """Copies a stream to a file, which can be read twice, with the extension of its format."""
    copy = folder / "input"
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file)
    with copy.open("rb") as file:
        start = file.read(4096)
    packing = ".gz" if start.startswith(b"\x1f\x8b") else ""
    if packing:
        with suppress(*GZIP_ERRORS), gzip.open(copy) as unpacked:  # The reader reports any damage.
            start = unpacked.read1(4096)
    start = start.lstrip(b"\xef\xbb\xbf \t\r\n")
    suffix = next((suffix for mark, suffix in SUFFIXES_BY_START.items() if start.startswith(mark)), ".csv")
    if suffix == ".xlsx" and start[30:].startswith((b"_journal/", b"header.json", b"samples/")):
        suffix = ".eval"
    return copy.rename(f"{copy}{suffix}{packing}")
