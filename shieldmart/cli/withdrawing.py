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
    "--kind", type=RETIRABLE, help="Needed for a policy, and where one name is used for several kinds."
)
@options.out
def retire(name: str, kind: str | None, workspace: WorkspacePaths) -> None:
    """Withdraw a run, a dataset's current version, or a policy. Nothing is deleted."""
    show(Workspace(workspace.root).retire(name, kind=kind).passage)
    say_what_is_next(workspace)


@click.command()
@click.argument("name", type=Name())
@click.option(
    "--id", type=Name(), multiple=True, help="An item, an episode, a case or a request. Repeatable."
)
@click.option(
    "--where", metavar="SLICE=VALUE", type=Name(), multiple=True, help="The items of a slice. Repeatable."
)
@click.option("--before", metavar="DATE", type=Name(), help="The items from before this moment, in UTC.")
@click.option(
    "--all", is_flag=True, help="Remove the whole dataset or experiment, with its scores and labels."
)
@click.option("--kind", type=FORGETTABLE, help="Needed where one name is used for several kinds.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--no-build", is_flag=True, help="Do not make the marts and the report again afterwards.")
@options.quiet
@options.out
def forget(workspace: WorkspacePaths, yes: bool, **flags: Any) -> None:
    """Erase the texts of some items for good. Their scores and labels stay.

    NAME is a dataset or an experiment. An item must meet each of --id, --where and --before that is given.
    """

    def ask(words: str) -> bool:
        click.echo(words)
        return yes or click.confirm("This cannot be undone. Go ahead?", abort=True)

    Workspace(workspace.root).forget(yes=ask, **flags)
    click.echo("Done.")
