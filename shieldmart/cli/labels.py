"""Commands that get labels from a person: `sample` and `label`."""

import sys
from typing import Any

import click

from shieldmart.api.values import SIZE, Name, Text
from shieldmart.api.workspace import Workspace
from shieldmart.cli import options
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import counted

subject = click.argument("name", type=Text(), required=False)
one_rule = click.option(
    "--rule",
    type=Name(),
    help="Ask only about this rule, for every candidate action. Give its preset, id or text.",
)


@click.command()
@subject
@click.option("--size", type=SIZE, default=100, help="How many items to draw.")
@one_rule
@options.no_build
@options.quiet
@options.out
def sample(workspace: WorkspacePaths, **flags: Any) -> None:
    """Write the unlabelled items that are most worth labelling to standard output, as CSV.

    NAME is a dataset (including one from `judge --rubric`), an experiment or a run. It defaults to the newest
    dataset or experiment. Fill in the column `label`, and give the file to `import labels`.
    """
    from shieldmart.cli.query_output import print_table

    questions = Workspace(workspace.root).sample(**flags)
    print_table(questions, "csv")
    sys.stdout.flush()  # The advice comes after the table.
    if items := len({(row["dataset"], row["id"]) for row in questions.to_pylist()}):
        click.echo(
            f"Drew {counted(items, 'item')}. Under `label`, write true for a violation and false for a clean "
            f"item. Then run: {workspace.command('import labels FILE')}",
            err=True,
        )
    else:
        click.echo("No item is left to label.", err=True)


@click.command()
@subject
@click.option("--size", type=SIZE, default=20, help="How many items to show.")
@one_rule
@click.option(
    "--labeler",
    metavar="NAME",
    type=Name(),
    help="Your name, stored with your answers. [default: asked once, then remembered]",
)
@options.quiet
@options.out
def label(
    name: str | None, size: int, rule: str | None, labeler: str | None, workspace: WorkspacePaths
) -> None:
    """Label items at the terminal, without seeing their scores. They are drawn as by `sample`."""
    from shieldmart.cli.labelling import ask_for_labels, labeler_name
    from shieldmart.labelling.desk import Desk
    from shieldmart.labelling.pile import Wanted

    desk = Desk(workspace)
    ask_for_labels(desk, Wanted(name, size, rule), labeler_name(desk, labeler))
