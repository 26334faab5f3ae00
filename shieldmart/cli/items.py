"""The flags that say what a file of items holds, for `import predictions` and `judge`."""

from collections.abc import Callable
from typing import Any

import click

from shieldmart.api.values import Name, Number
from shieldmart.cli.importing import Command

dataset_name = click.option(
    "--name",
    type=Name(),
    required=True,
    help="The name to store the data under. New content under an existing name adds a version.",
)
label_at = click.option(
    "--label-at",
    type=Number(),
    help="Read the labels as numbers, such as a share of raters, that are true from this value up.",
)


def column(*names: str, help: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar="COL", type=Name(), help=help, **settings)


def append_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--append", is_flag=True, help=help)


def replace_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--replace", is_flag=True, help=help)


def _label_value(flag: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, metavar="VALUE", type=Name(), multiple=True, help=f"{help} Repeatable.")


def item_flags(function: Command) -> Command:
    flags: tuple[Callable[[Command], Command], ...] = (
        column(
            "--label",
            multiple=True,
            help="The column of labels, if any: true/false, 1/0 or yes/no. True is a violation.",
        ),
        column(
            "--id",
            help="The column of item ids. Rows that share an id are one item's rules, named by --group.",
        ),
        column(
            "--slice",
            multiple=True,
            help="A column to break the error rates down by, such as language. Repeatable.",
        ),
        _label_value("--positive", "A label value that counts as true."),
        _label_value("--negative", "A label value that counts as false, or '*' for all the rest."),
        _label_value("--unlabelled", "A label value that means unlabelled."),
        label_at,
        click.option(
            "--high-is-safe",
            is_flag=True,
            help="Read a high score and a true label as meaning that the item is clean.",
        ),
        column("--group", help="The column that names each row's rule or topic."),
        column(
            "--cluster",
            help="The column that groups rows that are not independent, such as one conversation.",
        ),
        column(
            "--time", help="The column of times at which the items were judged. A time with no zone is UTC."
        ),
        append_flag("Add the rows and labels that the dataset's current version lacks. Needs --id."),
        replace_flag("Replace the current version, even if this file shares no ids with it."),
        click.option(
            "--same-items",
            is_flag=True,
            help="Treat the ids as the same items as in the current version, so that its labels carry over.",
        ),
    )
    for flag in reversed(flags):
        function = flag(function)
    return function
