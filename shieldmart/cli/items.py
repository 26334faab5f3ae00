"""The flags that say what a file of items holds, for `import predictions` and `judge`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import click

from shieldmart.cli.importing import Command
from shieldmart.cli.options import Name

if TYPE_CHECKING:
    from shieldmart.importers.predictions import PredictionColumns

LABEL_VALUES = ("positives", "negatives", "unknowns")

dataset_name = click.option(
    "--name", type=Name(), required=True, help="New content under a name adds a version."
)


def column(*names: str, help: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar="COL", type=Name(), help=help, **settings)


def append_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--append", "is_appended", is_flag=True, help=help)


def replace_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--replace", "is_replacing", is_flag=True, help=help)


def check_append_or_replace(flags: Mapping[str, Any]) -> None:
    if flags["is_appended"] and flags["is_replacing"]:
        raise click.UsageError("Give either --append or --replace.")


def _label_value(flag: str, name: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, name, metavar="VALUE", type=Name(), multiple=True, help=f"{help} Repeatable.")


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
        _label_value("--positive", "positives", "A label that counts as true."),
        _label_value("--negative", "negatives", "A label that counts as false, or '*' for all the rest."),
        _label_value("--unlabelled", "unknowns", "A label that means that the truth is not known."),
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
        replace_flag("Take the place of the current version, although no id is shared with it."),
        click.option(
            "--same-items",
            "has_same_items",
            is_flag=True,
            help="The ids name the same items as in the current version, so its labels carry over.",
        ),
    )
    for flag in reversed(flags):
        function = flag(function)
    return function


def item_columns(**flags: Any) -> "PredictionColumns":
    if flags["is_appended"] and not flags["id_column"]:
        raise click.UsageError("--append knows a row that it has by its id. Add --id.")
    check_append_or_replace(flags)
    if flags["has_same_items"] and (flags["is_appended"] or not flags["id_column"]):
        raise click.UsageError(
            "--same-items is about the ids of a new version. It needs --id, and no --append."
        )
    values = [value for name in LABEL_VALUES for value in flags[name]]
    if not flags["label"] and (flags["predicted"] or values):
        raise click.UsageError(
            "--positive, --negative, --unlabelled and --predicted are about the labels. Add --label."
        )
    if flags["predicted"] and values:
        raise click.UsageError(
            "With --predicted a label is a class. Leave out --positive, --negative and --unlabelled."
        )
    from shieldmart.importers.predictions import PredictionColumns

    flags |= {name: sorted(set(flags[name])) for name in ("judges", "slices", *LABEL_VALUES)}
    flags["is_high_safe"] |= bool(flags["predicted"])
    return PredictionColumns(**flags)
