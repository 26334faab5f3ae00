"""The flags that are shared by every command that reads a user's files."""

from collections.abc import Callable
from pathlib import Path

import click

from shieldmart.api.values import Encoding, Moment, Name
from shieldmart.cli import options
from shieldmart.store.workspace import WorkspacePaths

Command = Callable[..., None]

FLAT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


def import_flags(function: Command) -> Command:
    for option in (
        click.option("--as-of", type=Moment(), help="The date of the data, in ISO 8601. [default: now]"),
        click.option("--strict", is_flag=True, help="Store nothing if any line is unreadable."),
        click.option(
            "--encoding", type=Encoding(), default="utf-8", help="The encoding of text files, such as cp1252."
        ),
        options.quiet,
        options.out,
    ):
        function = option(function)
    return function


def flat_import_flags(function: Command) -> Command:
    sheet = click.option(
        "--sheet", type=Name(), help="The sheet to read from a workbook. [default: the first visible one]"
    )
    rows = click.option(
        "--rows", metavar="PATH", type=Name(), help="The dotted path to the array of rows in a JSON document."
    )
    return import_flags(sheet(rows(function)))


def say_what_is_next(workspace: WorkspacePaths) -> None:
    click.echo(f"Next, to build the marts and draw the report: {workspace.command('report')}")
