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
    help="What the labelers are that this workspace has not met. A model's labels count in no bound.",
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
@click.option("--experiment", type=Name(), help="Keeps these runs apart.  [default: the judge's model id]")
@click.option("--floor-s", type=AMOUNT, help="The floor, for runs that do not state theirs.")
@click.option("--zone-at-step", type=STEP, help="The zone, for runs that do not state theirs.")
@append_flag("Add the steps that the newest imported run of this experiment and configuration lacks.")
@replace_flag("Take the place of that run, although no episode id or seed is shared with it.")
def logs(workspace: WorkspacePaths, paths: tuple[Path, ...], **flags: Any) -> None:
    """Step logs: a JSON Lines file, a run folder, or a folder of run folders."""
    Workspace(workspace.root).import_logs(*paths, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("files", nargs=-1, required=True, type=FLAT_FILE)
@labelers_flag
@click.option("--ruling", is_flag=True, help="These labels outrank the votes, and settle disputes.")
@label_at
def labels(workspace: WorkspacePaths, files: tuple[Path, ...], **flags: Any) -> None:
    """Labels for items or checks, such as a file from `shieldmart sample`. True is a violation."""
    Workspace(workspace.root).import_labels(*files, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column("--p", multiple=True, help="A judge's scores. Repeatable.")
@click.option(
    "--rule",
    metavar="NAME=COL",
    type=Name(),
    multiple=True,
    help="One rule's scores, in place of --p. Repeat it, and give one --label, or --label NAME=COL for each.",
)
@column("--text", multiple=True, help="What was judged. It is stored only if given here. Repeatable.")
@item_flags
@click.option(
    "--scale",
    type=SCALE,
    default="probability",
    help="What the scores are. `score` is any numbers that rank, such as grades.",
)
@column("--predicted", help="A classifier's class. The score is its confidence, and --label the true class.")
@column("--model-column", help="Names the model that judged each item.")
def predictions(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """Any judge's scores of single items, with whatever labels they have."""
    Workspace(workspace.root).import_predictions(file, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@dataset_name
@click.option("--gate", type=FLAT_FILE, required=True, help="The gate's proposals.")
@click.option("--reference", type=FLAT_FILE, help="The existing reviewer's decisions, to compare with.")
@click.option("--labels", type=FLAT_FILE, help="Independent labels.")
def reviews(workspace: WorkspacePaths, **flags: Any) -> None:
    """An approval gate's answers: allow, deny or defer."""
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
    help="Names what was graded. Repeat it for a compound key.",
)
@column("--rater", multiple=True, help="One rater's grades. Repeat it.")
@column("--rater-column", help="Names the rater, in a file with a row for each rating.")
@column("--grade", help="The grade, in such a file.")
@column("--criterion", help="Names what an item was graded on.")
@click.option(
    "--order",
    type=CommaSeparated(Name()),
    help="The grades from lowest to highest, if they are words: bad,fair,good.",
)
@labelers_flag
def ratings(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """Grades of the same items by several raters, people or models.

    Under the name of a dataset from `judge --rubric`, they join its judge's grades, and one rater is enough.
    """
    Workspace(workspace.root).import_ratings(file, **flags)
    say_what_is_next(workspace)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@click.option("--suite", type=Name(), required=True, help="The golden set's name.")
@click.option("--commit", type=Text(), help="The commit that was tested.")
@click.option("--dataset-hash", type=Text(), help="Runs are compared only if this is the same.")
@click.option("--model", type=Text(), help="Runs are compared only if this is the same.")
@click.option("--scorer", type=Name(), help="Picks among the scorers of an Inspect log.")
@click.option("--max-ms", type=POSITIVE, help="The time limit of each offline case that states none.")
def cases(workspace: WorkspacePaths, file: Path, **flags: Any) -> None:
    """One run of a golden set: JUnit XML, a log of Inspect or promptfoo, or a table of cases."""
    Workspace(workspace.root).import_cases(file, **flags)
    say_what_is_next(workspace)
