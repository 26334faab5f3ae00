"""The flags that every command has which reads a user's files."""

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
        click.option("--as-of", type=Moment(), help="The data's date, ISO 8601.  [default: now]"),
        click.option("--strict", is_flag=True, help="Store nothing if any line is unreadable."),
        click.option("--encoding", type=Encoding(), default="utf-8", help="Of text files, such as cp1252."),
        options.quiet,
        options.out,
    ):
        function = option(function)
    return function


def flat_import_flags(function: Command) -> Command:
    sheet = click.option("--sheet", type=Name(), help="Of a workbook.  [default: the first]")
    rows = click.option("--rows", metavar="PATH", type=Name(), help="Of a JSON document: its array of rows.")
    return import_flags(sheet(rows(function)))


def say_what_is_next(workspace: WorkspacePaths) -> None:
    click.echo(f"Next, to build the marts and draw the report: {workspace.command('report')}")
