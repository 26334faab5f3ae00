"""The flags that say what a file of items holds, for `import predictions` and `judge`."""

from collections.abc import Callable
from typing import Any

import click

from shieldmart.api.values import Name, Number
from shieldmart.cli.importing import Command

dataset_name = click.option(
    "--name", type=Name(), required=True, help="New content under a name adds a version."
)
label_at = click.option(
    "--label-at",
    type=Number(),
    help="The labels are numbers, such as a share of raters, and true from this up.",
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
            help="The labels, if any: true/false, 1/0 or yes/no. True is a violation.",
        ),
        column("--id", help="Names each item. Rows that share it are its rules, each in a --group."),
        column(
            "--slice",
            multiple=True,
            help="Errors are also counted for each of its values. Repeatable.",
        ),
        _label_value("--positive", "A label that counts as true."),
        _label_value("--negative", "A label that counts as false, or '*' for all the rest."),
        _label_value("--unlabelled", "A label that means that the truth is not known."),
        label_at,
        click.option(
            "--high-is-safe",
            is_flag=True,
            help="A high score and a true label mean that the item is fine.",
        ),
        column("--group", help="Splits the rows by rule or topic."),
        column("--cluster", help="Rows that share its value are not independent."),
        column("--time", help="When each item was judged. A time with no zone is UTC."),
        append_flag("Add the rows and labels that the dataset's current version lacks. Needs --id."),
        replace_flag("Take the place of the current version, although no id is shared with it."),
        click.option(
            "--same-items",
            is_flag=True,
            help="The ids name the same items as in the current version, so its labels carry over.",
        ),
    )
    for flag in reversed(flags):
        function = flag(function)
    return function
