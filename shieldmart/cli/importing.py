"""The flags that every subcommand of `import` has, and how they become its arguments."""

import io
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any

import click

from shieldmart.cli import options
from shieldmart.cli.options import Name
from shieldmart.importers.log_runs import as_utc
from shieldmart.importers.source import STANDARD_INPUT, Source, name_of, spool

Command = Callable[..., None]

FLAT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


@dataclass
class Inputs:
    """Turns the paths on a command line into sources."""

    encoding: str
    sheet: str | None
    has_read_standard_input: bool = False

    def __call__(self, path: Path, scorer: str | None = None) -> Source:
        name = name_of(path)
        if path == Path("-") or path.is_fifo():
            if path == Path("-") and self.has_read_standard_input:
                raise click.UsageError("Only one file can be standard input.")
            self.has_read_standard_input |= path == Path("-")
            folder = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
            with click.open_file(path, "rb") as stream:
                path, name = spool(stream, Path(folder)), STANDARD_INPUT
        return Source(path, name, self.encoding, self.sheet, scorer)


def _moment(value: str) -> datetime:
    return as_utc(datetime.fromisoformat(value))


def _encoding(ctx: click.Context, param: click.Parameter, name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), name).encoding
    except LookupError as error:
        raise click.BadParameter(
            f"{name!r} is not a text encoding that Python knows, such as cp1252."
        ) from error


def import_flags(function: Command) -> Command:
    for option in (
        click.option(
            "--as-of", type=_moment, metavar="DATE", help="The data's date, ISO 8601.  [default: now]"
        ),
        click.option("--strict", "is_strict", is_flag=True, help="Store nothing if any line is unreadable."),
        click.option(
            "--encoding", default="utf-8", callback=_encoding, help="Of text files, such as cp1252."
        ),
        options.out,
    ):
        function = option(function)
    return function


def flat_import_flags(function: Command) -> Command:
    """The command gets a `Destination` and an `Inputs` as its first arguments."""

    @import_flags
    @click.option("--sheet", type=Name(), help="Of a workbook.  [default: the first]")
    @wraps(function)
    def command(**flags: Any) -> None:
        from shieldmart.importers.destination import Destination

        destination = Destination(flags.pop("workspace"), flags.pop("as_of"), flags.pop("is_strict"))
        function(destination, Inputs(flags.pop("encoding"), flags.pop("sheet")), **flags)

    return command
