"""Turns what a caller gives as a table into a file that the importers can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypedDict

import click

from shieldmart.api.values import Encoding, Moment, Name, optional, required, switch
from shieldmart.errors import UsageError
from shieldmart.importers.source import STANDARD_INPUT, Source, name_of, spool
from shieldmart.store.workspace import WorkspacePaths

if TYPE_CHECKING:
    from shieldmart.importers.destination import Destination


class Frame(Protocol):
    """A pandas or Polars frame, an Arrow table, or any other that can give its rows to Arrow."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Table = Frame | str | os.PathLike[str]


class Reading(TypedDict, total=False):
    """The arguments of every import of a table."""

    as_of: str | date | None
    strict: bool
    encoding: str
    sheet: str | None
    rows: str | None


@dataclass
class Inputs:
    """Turns the tables of one import into sources. Temporary copies last until `stack` is closed."""

    stack: ExitStack
    encoding: str
    sheet: str | None
    rows: str | None
    has_read_standard_input: bool = False

    def __call__(self, table: Table, scorer: str | None = None) -> Source:
        if not isinstance(table, str | os.PathLike):
            from shieldmart.importers.frames import write_frame

            return Source(write_frame(table, self._folder()), "table")
        path = Path(table).expanduser()
        if path == Path("-") or path.is_fifo():
            if path == Path("-") and self.has_read_standard_input:
                raise UsageError("Only one file can be standard input.")
            self.has_read_standard_input |= path == Path("-")
            with click.open_file(path, "rb") as stream:
                return Source(
                    spool(stream, self._folder()),
                    STANDARD_INPUT,
                    self.encoding,
                    self.sheet,
                    self.rows,
                    scorer,
                )
        return Source(path, name_of(path), self.encoding, self.sheet, self.rows, scorer)

    def _folder(self) -> Path:
        return Path(self.stack.enter_context(tempfile.TemporaryDirectory()))


@contextmanager
def importing(
    workspace: WorkspacePaths,
    as_of: str | date | None = None,
    strict: bool = False,
    encoding: str = "utf-8",
    sheet: str | None = None,
    rows: str | None = None,
) -> Iterator[tuple["Destination", Inputs]]:
    from shieldmart.importers.destination import Destination
    from shieldmart.store.answers import record_waiting_answers

    record_waiting_answers(workspace)  # An import reads the stored labels, so these must be among them.
    with ExitStack() as stack:
        inputs = Inputs(
            stack,
            required(Encoding(), "encoding", encoding),
            optional(Name(), "sheet", sheet),
            optional(Name(), "rows", rows),
        )
        yield Destination(workspace, optional(Moment(), "as_of", as_of), switch("strict", strict)), inputs
