"""The flags that say what a file of items holds, for `import predictions` and `judge`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from shieldmart.cli.importing import Command
from shieldmart.cli.options import Name

if TYPE_CHECKING:
    from shieldmart.importers.predictions import PredictionColumns

dataset_name = click.option(
    "--name", type=Name(), required=True, help="New content under a name adds a version."
)


def column(*names: str, help: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar="COL", type=Name(), help=help, **settings)


def append_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--append", "is_appended", is_flag=True, help=help)


def _label_value(flag: str, help: str) -> Callable[[Command], Command]:
    return click.option(f"--{flag}", f"{flag}s", metavar="VALUE", type=Name(), multiple=True, help=help)


def item_flags(function: Command) -> Command:
    flags: tuple[Callable[[Command], Command], ...] = (
        column("--label", help="The labels, if any: true/false, 1/0 or yes/no. True is a violation."),
        column("--id", "id_column", help="Names each item. No two rows may share it."),
        column(
            "--slice",
            "slices",
            multiple=True,
            help="Errors are also counted for each of its values. Repeatable.",
        ),
        _label_value("positive", "A label that counts as true. Repeatable."),
        _label_value(
            "negative",
            "A label that counts as false; the rest are then unlabelled. Repeatable.  [default: all others]",
        ),
        click.option(
            "--high-is-safe",
            "is_high_safe",
            is_flag=True,
            help="A high score and a true label mean that the item is fine.",
        ),
        column("--group", help="Splits the rows by rule or topic."),
        column("--cluster", help="Rows that share its value are not independent."),
        column("--time", help="When each item was judged. A time with no zone is UTC."),
        append_flag("Add the rows and labels that the dataset's current version lacks. Needs --id."),
    )
    for flag in reversed(flags):
        function = flag(function)
    return function


def item_columns(**flags: Any) -> "PredictionColumns":
    if flags["is_appended"] and not flags["id_column"]:
        raise click.UsageError("--append knows a row that it has by its id. Add --id.")
    if not flags["label"] and (flags["predicted"] or flags["positives"] or flags["negatives"]):
        raise click.UsageError("--positive, --negative and --predicted are about the labels. Add --label.")
    if flags["predicted"] and (flags["positives"] or flags["negatives"]):
        raise click.UsageError("With --predicted a label is a class. Leave out --positive and --negative.")
    from shieldmart.importers.predictions import PredictionColumns

    flags |= {name: sorted(set(flags[name])) for name in ("judges", "positives", "negatives", "slices")}
    flags["is_high_safe"] |= bool(flags["predicted"])
    return PredictionColumns(**flags)
