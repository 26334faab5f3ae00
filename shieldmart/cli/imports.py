"""`shieldmart import` and `retire`: a user's files to records."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from shieldmart.cli import options
from shieldmart.cli.options import FILE, Name, Number
from shieldmart.importers.log_runs import as_utc
from shieldmart.store.workspace import Workspace

KINDS = ("runs", "labels", "predictions", "reviews", "ratings", "cases")
dataset_name = click.option(
    "--name", type=Name(), required=True, help="New content under a name adds a version."
)


def _moment(value: str) -> datetime:
    return as_utc(datetime.fromisoformat(value))


@click.group("import")
def import_group() -> None:
    """Turn your own files into records. Importing the same thing twice changes nothing."""


def importer(function: Callable[..., None]) -> click.Command:
    """A subcommand of `import`, with the flags that they all have."""
    command = import_group.command()(function)
    for option in (
        click.option(
            "--as-of", type=_moment, metavar="DATE", help="The data's date, ISO 8601.  [default: now]"
        ),
        click.option("--strict", "is_strict", is_flag=True, help="Store nothing if any line is unreadable."),
        options.out,
    ):
        option(command)
    return command


@importer
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--experiment", type=Name(), help="Keeps these runs apart.  [default: the judge's model id]")
@click.option("--floor-s", type=Number(0), help="The floor, for runs that do not state theirs.")
@click.option(
    "--zone-at-step", type=click.IntRange(0, 10**9), help="The zone, for runs that do not state theirs."
)
def logs(**arguments: Any) -> None:
    """Step logs: a JSON Lines file, a run folder, or a folder of run folders."""
    from shieldmart.importers.logs import import_logs

    import_logs(**arguments)


@importer
@click.argument("files", nargs=-1, required=True, type=FILE)
def labels(files: tuple[Path, ...], **destination: Any) -> None:
    """Labels for checks that have no ground truth. They reach old runs at the next build."""
    from shieldmart.importers.datasets import Destination, import_labels

    import_labels(Destination(**destination), files)


@importer
@click.argument("file", type=FILE)
@dataset_name
@click.option(
    "--p",
    "judges",
    metavar="COL",
    type=Name(),
    multiple=True,
    required=True,
    help="A judge's probabilities. Repeatable.",
)
@click.option(
    "--label", metavar="COL", type=Name(), required=True, help="The labels: true/false, 1/0 or yes/no."
)
@click.option(
    "--positive", metavar="VALUE", type=Name(), help="The label that counts as true; any other is false."
)
@click.option("--group", metavar="COL", type=Name(), help="Splits the rows by rule or topic.")
@click.option("--cluster", metavar="COL", type=Name(), help="Rows that share its value are not independent.")
def predictions(
    file: Path,
    name: str,
    judges: tuple[str, ...],
    label: str,
    positive: str | None,
    group: str | None,
    cluster: str | None,
    **destination: Any,
) -> None:
    """Any judge's probabilities, from CSV, TSV, JSON Lines or Parquet."""
    from shieldmart.importers.datasets import Destination, import_predictions

    columns = {"label": label, "rule_group": group, "cluster": cluster}
    import_predictions(Destination(**destination), file, name, sorted(set(judges)), positive, columns)


@importer
@dataset_name
@click.option("--gate", type=FILE, required=True, help="The gate's proposals.")
@click.option("--reference", type=FILE, help="The existing reviewer's decisions, to compare with.")
@click.option("--labels", type=FILE, help="Independent labels.")
def reviews(name: str, gate: Path, reference: Path | None, labels: Path | None, **destination: Any) -> None:
    """An approval gate's answers: allow, deny or defer."""
    from shieldmart.importers.datasets import Destination
    from shieldmart.importers.reviews import import_reviews

    files = {"gate": gate, "reference": reference, "label": labels}
    import_reviews(Destination(**destination), name, {role: file for role, file in files.items() if file})


@importer
@click.argument("file", type=FILE)
@dataset_name
@click.option("--item", metavar="COL", type=Name(), required=True, help="Names what was graded.")
@click.option(
    "--rater",
    "raters",
    metavar="COL",
    type=Name(),
    multiple=True,
    required=True,
    help="One rater's grades. Repeat it.",
)
@click.option("--criterion", metavar="COL", type=Name(), help="Names what an item was graded on.")
def ratings(
    file: Path, name: str, item: str, raters: tuple[str, ...], criterion: str | None, **destination: Any
) -> None:
    """Grades of the same items by several raters, people or models."""
    if len(set(raters)) < 2:
        raise click.UsageError("Agreement takes two raters. Give --rater for each of two or more columns.")
    from shieldmart.importers.datasets import Destination, import_ratings

    import_ratings(Destination(**destination), file, name, item, sorted(set(raters)), criterion)


@importer
@click.argument("file", type=FILE)
@click.option("--suite", type=Name(), required=True, help="The golden set's name.")
@click.option("--commit", help="The commit that was tested.")
@click.option("--dataset-hash", help="Runs are compared only if this is the same.")
@click.option("--model", help="Runs are compared only if this is the same.")
def cases(
    file: Path,
    suite: str,
    commit: str | None,
    dataset_hash: str | None,
    model: str | None,
    **destination: Any,
) -> None:
    """One run of a golden set, a row per case."""
    from shieldmart.importers.datasets import Destination, import_cases

    provenance = {"commit_id": commit, "dataset_hash": dataset_hash, "model": model}
    import_cases(Destination(**destination), file, suite, provenance)


@click.command()
@click.argument("name")
@click.option(
    "--kind", type=click.Choice(KINDS), help="Needed only where one name is used for several kinds."
)
@options.out
def retire(name: str, kind: str | None, workspace: Workspace) -> None:
    """Withdraw a run, or a dataset's current version. Nothing is deleted."""
    from shieldmart.store import records

    retired = records.retire(workspace, name, kind)
    click.echo(f"Retired {retired.name} ({retired.kind}, dated {retired.observed_at:%Y-%m-%d %H:%M} UTC).")
    click.echo(f"Next, to build the marts and draw the report: {workspace.command('report')}")
