"""`shieldmart import`: a user's files to records."""

from pathlib import Path
from typing import Any

import click

from shieldmart.api.values import AMOUNT, LABELERS, POSITIVE, SCALE, STEP, Name, Text
from shieldmart.api.workspace import Workspace
from shieldmart.cli import options
from shieldmart.cli.importing import FLAT_FILE, flat_import_flags, import_flags, say_what_is_next
from shieldmart.cli.items import (
    append_flag,
    column,
    dataset_name,
    item_flags,
    label_at,
    replace_flag,
)
from shieldmart.cli.options import CommaSeparated
from shieldmart.store.workspace import WorkspacePaths

labelers_flag = click.option(
    "--labelers",
    type=LABELERS,
    help="Whether new labelers are people or models. A model's labels are not used in any rate or bound.",
)


class InOrder(options.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["predictions", "labels", "logs", "cases", "ratings", "reviews"]


@click.group("import", cls=InOrder)
def import_group() -> None:
    """Turn your own files into records. Importing the same thing twice changes nothing.

    A table may be CSV, TSV, JSON Lines, a JSON array, Parquet or .xlsx, or - for standard input.
    A column may be a dotted path into JSON.
    """


@import_group.command()
@import_flags
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--experiment",
    type=Name(),
    help="The experiment that these runs belong to. [default: the judge's model id]",
)
@click.option(
    "--floor-s", type=AMOUNT, help="The time-to-collision floor in seconds, for runs that do not state it."
)
@click.option(
    "--zone-at-step", type=STEP, help="The step at which a work zone appears, for runs that do not state it."
)
@append_flag("Add the new steps to the newest imported run of this experiment and configuration.")
@replace_flag("Replace the newest run of this experiment and configuration, even if no episode is shared.")
def logs(workspace: WorkspacePaths, paths: tuple[Path, ...], **flags: Any) -> None:
    """Import a shield's step logs.

    Each path is a JSON Lines file, a run folder, or a folder of run folders.
    """
    Workspace(workspace.root).import_logs(*paths, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("files", nargs=-1, required=True, type=FLAT_FILE)
@labelers_flag
@click.option(
    "--ruling", is_flag=True, help="Store these labels as rulings, which override votes and settle disputes."
)
@label_at
def labels(workspace: WorkspacePaths, files: tuple[Path, ...], **flags: Any) -> None:
    """Import labels for items or checks.

    A file may be a filled-in table from `shieldmart sample`. True is a violation.
    """
    Workspace(workspace.root).import_labels(*files, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column("--p", multiple=True, help="The column of one judge's scores. Repeatable.")
@click.option(
    "--rule",
    metavar="NAME=COL",
    type=Name(),
    multiple=True,
    help="A rule and its column of scores, in place of --p. Repeat it for each rule. Give one --label, or "
    "--label NAME=COL for each rule.",
)
@column(
    "--text",
    multiple=True,
    help="A column of the text that was judged. No text is stored without it. Repeatable.",
)
@item_flags
@click.option(
    "--scale",
    type=SCALE,
    default="probability",
    help="The scale of the scores. Use `score` for any numbers that only rank, such as grades.",
)
@column(
    "--predicted",
    help="The column of a classifier's predicted class. The score is then its confidence, and --label the "
    "true class.",
)
@column("--model-column", help="The column that names the model that judged each item.")
def predictions(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """Import judges' scores of single items, and any labels."""
    Workspace(workspace.root).import_predictions(file, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@dataset_name
@click.option("--gate", type=FLAT_FILE, required=True, help="A file of the gate's proposed decisions.")
@click.option(
    "--reference", type=FLAT_FILE, help="A file of the existing reviewer's decisions, to compare with."
)
@click.option("--labels", type=FLAT_FILE, help="A file of independent labels for the same requests.")
def reviews(workspace: WorkspacePaths, **flags: Any) -> None:
    """Import an approval gate's decisions: allow, deny or defer."""
    Workspace(workspace.root).import_reviews(**flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column(
    "--item",
    multiple=True,
    required=True,
    help="The column that identifies the graded item. Repeat it for a compound key.",
)
@column("--rater", multiple=True, help="The column of one rater's grades. Repeat it for each rater.")
@column("--rater-column", help="The column that names the rater, in a file with a row for each rating.")
@column("--grade", help="The column of grades, in a file with a row for each rating.")
@column("--criterion", help="The column that names the criterion that an item was graded on.")
@click.option(
    "--order",
    type=CommaSeparated(Name()),
    help="The grades from lowest to highest, if they are words: bad,fair,good.",
)
@labelers_flag
def ratings(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """Import several raters' grades of the same items.

    The raters may be people or models. If --name is a dataset from `judge --rubric`, the grades are added to
    its judge's grades, and one rater is enough.
    """
    Workspace(workspace.root).import_ratings(file, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@click.option("--suite", type=Name(), required=True, help="The golden set's name.")
@click.option("--commit", type=Text(), help="The commit that was tested.")
@click.option(
    "--dataset-hash", type=Text(), help="A hash of the cases. Only runs with the same hash are compared."
)
@click.option(
    "--model", type=Text(), help="The model that was tested. Only runs of the same model are compared."
)
@click.option("--scorer", type=Name(), help="The scorer to use, if an Inspect log has several.")
@click.option(
    "--max-ms", type=POSITIVE, help="The time limit in milliseconds, for offline cases that state none."
)
def cases(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """Import one run of a golden set.

    FILE is JUnit XML, an Inspect or promptfoo log, or a table of cases.
    """
    Workspace(workspace.root).import_cases(file, **flags)
    say_what_is_next(workspace)
