"""Commands that build the marts or read them."""

import sys

import click

from runner.commands import options
from shieldmart.workspace import ShieldmartError, Workspace

experiment = click.option("--experiment", help="The experiment to show.  [default: that of the newest run]")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
@options.out
def build(dbt_arguments: tuple[str, ...], workspace: Workspace) -> None:
    """Turn the records into marts with `dbt build`. Further arguments go to dbt."""
    from runner.build import dbt_build

    if dbt_build(workspace, dbt_arguments):
        raise ShieldmartError("The build failed, for the reason above. The published marts are as they were.")


@click.command()
@experiment
@options.out
def report(experiment: str | None, workspace: Workspace) -> None:
    """Draw the figures, latest.json and the page from the marts."""
    from plots.outputs import summarise

    summarise(workspace, experiment, draw=True)


@click.command()
@click.argument("sql")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@options.out
def query(sql: str, form: str, workspace: Workspace) -> None:
    """Run one read-only query on the marts, such as "from aggregates" or "show tables"."""
    from plots.marts import open_marts
    from plots.query import print_query

    with open_marts(workspace) as marts:
        print_query(marts, sys.stdin.read() if sql == "-" else sql, form)
