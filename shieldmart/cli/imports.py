"""`shieldmart import` and `retire`: a user's files to records."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shieldmart.cli import options
from shieldmart.cli.importing import FLAT_FILE, Inputs, flat_import_flags, import_flags
from shieldmart.cli.items import (
    append_flag,
    check_append_or_replace,
    column,
    dataset_name,
    item_columns,
    item_flags,
    replace_flag,
)
from shieldmart.cli.options import CommaSeparated, Name, Number, Text
from shieldmart.store.workspace import WorkspacePaths

if TYPE_CHECKING:
    from shieldmart.importers.destination import Destination

KINDS = ("runs", "labels", "predictions", "reviews", "ratings", "cases")
labelers_flag = click.option(
    "--labelers",
    type=click.Choice(["people", "models"]),
    help="What the labelers are that this workspace has not met. A model's labels count in no bound.",
)


@click.group("import", cls=options.Group)
def import_group() -> None:
    """Turn your own files into records. Importing the same thing twice changes nothing.

    A table may be CSV, TSV, JSON Lines, a JSON array, Parquet or .xlsx, or - for standard input.
    A column may be a dotted path into JSON.
    """


@import_group.command()
@import_flags
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--experiment", type=Name(), help="Keeps these runs apart.  [default: the judge's model id]")
@click.option("--floor-s", type=Number(0), help="The floor, for runs that do not state theirs.")
@click.option(
    "--zone-at-step", type=click.IntRange(0, 10**9), help="The zone, for runs that do not state theirs."
)
@append_flag("Add the steps that the newest imported run of this experiment and configuration lacks.")
@replace_flag("Take the place of that run, although no episode id or seed is shared with it.")
def logs(**arguments: Any) -> None:
    """Step logs: a JSON Lines file, a run folder, or a folder of run folders."""
    check_append_or_replace(arguments)
    from shieldmart.importers.logs import import_logs

    import_logs(**arguments)


@import_group.command()
@flat_import_flags
@click.argument("files", nargs=-1, required=True, type=FLAT_FILE)
@labelers_flag
@click.option(
    "--ruling", "is_ruling", is_flag=True, help="These labels outrank the votes, and settle disputes."
)
def labels(
    destination: "Destination", inputs: Inputs, files: tuple[Path, ...], labelers: str | None, is_ruling: bool
) -> None:
    """Labels for items or checks, such as a file from `shieldmart sample`. True is a violation."""
    from shieldmart.importers.labels import import_labels

    import_labels(destination, [inputs(file) for file in files], labelers, is_ruling)


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column("--p", "judges", multiple=True, required=True, help="A judge's scores. Repeatable.")
@column(
    "--text", "texts", multiple=True, help="What was judged. It is stored only if given here. Repeatable."
)
@item_flags
@click.option(
    "--scale",
    type=click.Choice(["probability", "percent", "logit"]),
    default="probability",
    help="What the scores are.",
)
@column("--predicted", help="A classifier's class. The score is its confidence, and --label the true class.")
@column("--model-column", help="Names the model that judged each item.")
def predictions(destination: "Destination", inputs: Inputs, file: Path, name: str, **flags: Any) -> None:
    """Any judge's scores of single items, with whatever labels they have."""
    columns = item_columns(**flags)
    from shieldmart.importers.predictions import import_predictions

    import_predictions(destination, inputs(file), name, columns)


@import_group.command()
@flat_import_flags
@dataset_name
@click.option("--gate", type=FLAT_FILE, required=True, help="The gate's proposals.")
@click.option("--reference", type=FLAT_FILE, help="The existing reviewer's decisions, to compare with.")
@click.option("--labels", type=FLAT_FILE, help="Independent labels.")
def reviews(
    destination: "Destination",
    inputs: Inputs,
    name: str,
    gate: Path,
    reference: Path | None,
    labels: Path | None,
) -> None:
    """An approval gate's answers: allow, deny or defer."""
    from shieldmart.importers.reviews import import_reviews

    files = {"gate": gate, "reference": reference, "label": labels}
    import_reviews(destination, name, {role: inputs(file) for role, file in files.items() if file})


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column(
    "--item",
    "items",
    multiple=True,
    required=True,
    help="Names what was graded. Repeat it for a compound key.",
)
@column("--rater", "raters", multiple=True, help="One rater's grades. Repeat it.")
@column("--rater-column", help="Names the rater, in a file with a row for each rating.")
@column("--grade", help="The grade, in such a file.")
@column("--criterion", help="Names what an item was graded on.")
@click.option(
    "--order",
    type=CommaSeparated(Name()),
    help="The grades from lowest to highest, if they are words: bad,fair,good.",
)
@labelers_flag
def ratings(
    destination: "Destination",
    inputs: Inputs,
    file: Path,
    name: str,
    items: tuple[str, ...],
    raters: tuple[str, ...],
    rater_column: str | None,
    grade: str | None,
    criterion: str | None,
    order: tuple[str, ...] | None,
    labelers: str | None,
) -> None:
    """Grades of the same items by several raters, people or models.

    Under the name of a dataset from `judge --rubric`, they join its judge's grades, and one rater is enough.
    """
    from shieldmart.importers.ratings import RatingColumns, import_ratings
    from shieldmart.importers.rubrics import has_rubric, import_grades

    is_joining = has_rubric(destination.workspace, name)
    is_wide = len(set(raters)) >= (1 if is_joining else 2) and not (rater_column or grade)
    if not is_wide and (raters or not (rater_column and grade)):
        raise click.UsageError(
            "Agreement takes two raters. Give --rater for each of two or more columns, "
            "or else --rater-column and --grade."
        )
    columns = RatingColumns(items, criterion, [grade] if grade else sorted(set(raters)), rater_column)
    if is_joining:
        import_grades(destination, inputs(file), name, columns, labelers)
    else:
        import_ratings(destination, inputs(file), name, columns, order or ())


@import_group.command()
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@click.option("--suite", type=Name(), required=True, help="The golden set's name.")
@click.option("--commit", type=Text(), help="The commit that was tested.")
@click.option("--dataset-hash", type=Text(), help="Runs are compared only if this is the same.")
@click.option("--model", type=Text(), help="Runs are compared only if this is the same.")
@click.option("--scorer", type=Name(), help="Picks among the scorers of an Inspect log.")
@click.option(
    "--max-ms", type=Number(0, min_open=True), help="The time limit of each offline case that states none."
)
def cases(
    destination: "Destination",
    inputs: Inputs,
    file: Path,
    suite: str,
    commit: str | None,
    dataset_hash: str | None,
    model: str | None,
    scorer: str | None,
    max_ms: float | None,
) -> None:
    """One run of a golden set: JUnit XML, an Inspect log, or a table with a row for each case."""
    from shieldmart.importers.cases import import_cases

    provenance = {"commit_id": commit, "dataset_hash": dataset_hash, "model": model}
    import_cases(destination, inputs(file, scorer), suite, provenance, max_ms)


@click.command()
@click.argument("name")
@click.option(
    "--kind", type=click.Choice(KINDS), help="Needed only where one name is used for several kinds."
)
@options.out
def retire(name: str, kind: str | None, workspace: WorkspacePaths) -> None:
    """Withdraw a run, or a dataset's current version. Nothing is deleted."""
    from shieldmart.store import records

    retired = records.retire(workspace, name, kind)
    click.echo(f"Retired {retired.name} ({retired.kind}, dated {retired.observed_at:%Y-%m-%d %H:%M} UTC).")
    click.echo(f"Next, to build the marts and draw the report: {workspace.command('report')}")
