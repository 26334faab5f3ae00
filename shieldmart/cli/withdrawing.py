"""Commands that take records back: `retire` and `forget`."""

from typing import Any

import click

from shieldmart.api.values import Name
from shieldmart.api.withdrawing import FORGETTABLE, RETIRABLE
from shieldmart.api.workspace import Workspace
from shieldmart.cli import options
from shieldmart.cli.importing import say_what_is_next
from shieldmart.cli.terminal import show
from shieldmart.store.workspace import WorkspacePaths


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=RETIRABLE,
    help="The kind of record. Needed for a policy, or if several kinds share the name.",
)
@options.out
def retire(name: str, kind: str | None, workspace: WorkspacePaths) -> None:
    """Withdraw a run, a dataset's current version, or a policy. Nothing is deleted."""
    show(Workspace(workspace.root).retire(name, kind=kind).passage)
    say_what_is_next(workspace)


@click.command()
@click.argument("name", type=Name())
@click.option(
    "--id",
    type=Name(),
    multiple=True,
    help="Erase the item, episode, case or request with this id. Repeatable.",
)
@click.option(
    "--where",
    metavar="SLICE=VALUE",
    type=Name(),
    multiple=True,
    help="Erase the items that have this value of a slice. Repeatable.",
)
@click.option("--before", metavar="DATE", type=Name(), help="Erase the items from before this time, in UTC.")
@click.option(
    "--all", is_flag=True, help="Remove the whole dataset or experiment, with its scores and labels."
)
@click.option("--kind", type=FORGETTABLE, help="The kind of record. Needed if several kinds share the name.")
@click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
@click.option("--no-build", is_flag=True, help="Do not rebuild the marts and the report afterwards.")
@options.quiet
@options.out
def forget(workspace: WorkspacePaths, yes: bool, **flags: Any) -> None:
    """Permanently erase the texts of some items. Their scores and labels stay.

    NAME is a dataset or an experiment. An item must meet each of --id, --where and --before that is given.
    """

    def ask(words: str) -> bool:
        click.echo(words)
        return yes or click.confirm("This cannot be undone. Go ahead?", abort=True)

    Workspace(workspace.root).forget(yes=ask, **flags)
    click.echo("Done.")
