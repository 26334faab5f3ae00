"""`shieldmart ship` and `status`: record a policy, and see whether it still holds."""

import sys
from typing import Any

import click

from shieldmart.api.values import Moment, Text
from shieldmart.api.workspace import Workspace
from shieldmart.cli import options
from shieldmart.cli.terminal import print_json, show
from shieldmart.store.workspace import WorkspacePaths

THRESHOLD: dict[str, Any] = {"metavar": "[RULE=]NUMBER", "type": Text(), "multiple": True}


@click.command()
@click.argument("name", type=Text(), required=False)
@options.budgets
@click.option("--judge", type=Text(), help="The judge to ship.  [default: the best]")
@click.option(
    "--t-allow",
    help="Ship this threshold for allowing, as unproven. With rules, repeat it as RULE=NUMBER.",
    **THRESHOLD,
)
@click.option("--t-block", help="Ship this threshold for blocking, in the same way.", **THRESHOLD)
@click.option("--as-of", type=Moment(), help="When the policy came into force.  [default: now]")
@options.quiet
@options.out
def ship(workspace: WorkspacePaths, **flags: Any) -> None:
    """Record the recommended policy, and print it as JSON for a service to load.

    NAME is a dataset or an experiment. Thresholds that are not within budget are refused, unless you give
    them yourself.
    """
    print(Workspace(workspace.root).ship(**flags))


@click.command()
@click.argument("name", type=Text(), required=False)
@click.option(
    "--as-of", type=Moment(), help="The date from which the newest item's age is counted.  [default: today]"
)
@options.form
@options.no_build
@options.quiet
@options.out
def status(workspace: WorkspacePaths, form: str, **flags: Any) -> None:
    """Say whether the shipped policy still keeps its budgets. Exit 1 if it needs attention.

    It does if a figure is over budget, the judge's model has changed, the last 28 days have too few labelled
    violations, the newest item is over a week old, or much of the data is unanswered or corrupt.
    """
    from shieldmart.verdicts.watching import document

    result = Workspace(workspace.root).status(**flags)
    if form == "json":
        print_json(**document(result))
    else:
        show(result.passage)
    if not result:
        sys.exit(1)
