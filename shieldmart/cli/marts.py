"""Commands that build the marts or read them."""

import sys
from importlib.util import find_spec
from typing import Any

import click

from shieldmart.api.values import AMOUNT, POSITIVE, PROBABILITY, Name, Text
from shieldmart.api.workspace import Workspace
from shieldmart.cli import options
from shieldmart.cli.terminal import print_json, show
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import WorkspacePaths


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
@click.option("--spark", is_flag=True, help="Build on Spark, then publish its marts as metrics.duckdb.")
@options.out
def build(dbt_arguments: tuple[str, ...], spark: bool, workspace: WorkspacePaths) -> None:
    """Turn the records into marts with `dbt build`. Further arguments go to dbt."""
    from shieldmart.store.build import dbt
    from shieldmart.store.compiled import fill_cache
    from shieldmart.store.spark_exports import whole_exports

    if spark and not find_spec("pyspark"):
        raise ShieldmartError(
            "--spark needs its extra. In the Shieldmart checkout, run `pip install '.[spark]'`."
        )
    target = ["--target", "spark", "--exclude-resource-type", "unit_test"] if spark else []
    earlier = set(whole_exports(workspace))
    has_failed = dbt(workspace, "build", [*target, *dbt_arguments]).returncode
    # A partial build exports nothing, and an earlier export may be older than the published marts.
    has_exported = spark and set(whole_exports(workspace)) - earlier
    if has_failed or (has_exported and dbt(workspace, "run-operation", ["load_spark_marts"]).returncode):
        raise ShieldmartError("The build failed, for the reason above. The published marts are as they were.")
    fill_cache(workspace)


@click.command()
@click.option("--no-build", is_flag=True, help="Draw the marts as they are, even if they are stale.")
@click.option("--text/--no-text", help="Quote the texts of items, actions and cases.")
@options.experiment
@options.verbose
@options.quiet
@options.out
def report(workspace: WorkspacePaths, **flags: Any) -> None:
    """Bring the marts up to date, and draw the figures, latest.json and the page."""
    show(Workspace(workspace.root).report(**flags).passage)


@click.command()
@click.argument("name", type=Text(), required=False)
@options.budgets
@click.option("--rule", type=Text(), help="One rule of an experiment, or one group of a dataset.")
@options.form
@options.no_build
@options.quiet
@options.out
def recommend(workspace: WorkspacePaths, form: str, **flags: Any) -> None:
    """Say which judge to ship, and at which thresholds. Exit 1 if none is within budget.

    NAME is a dataset, an experiment or a run; the newest dataset or experiment unless given. A budget is a
    share, such as 0.05.
    """
    from shieldmart.reading.documents import whole

    result = Workspace(workspace.root).recommend(**flags)
    if form == "json":
        print_json(
            is_within_budget=result.is_within_budget,
            verdict=result.verdict,
            thresholds=result.thresholds,
            judges=whole(result.judges, "series_key", subject_key="scope_name"),
            slices_over_budget=whole(result.slices_over_budget, "series_key", subject_key="scope_name"),
            remedies=result.remedies,
            confirm_with=result.confirm_with,
            warnings=result.warnings,
        )
    else:
        show(result.passage)
    if not result:
        sys.exit(1)


@click.command()
@click.option("--max-crash-rate", type=PROBABILITY, help="A limit for the default shield-on run.")
@click.option("--max-violations-per-episode", type=AMOUNT, help="A limit for the default shield-on run.")
@click.option("--max-ece", type=PROBABILITY, help="A limit for the experiment and each dataset.")
@click.option("--max-false-allow-bound", type=PROBABILITY, help="A limit for each gate.")
@click.option("--min-agreement", type=PROBABILITY, help="A minimum for each pair of raters.")
@click.option("--min-pass-rate", type=PROBABILITY, help="A minimum for each trusted line of a rubric.")
@click.option(
    "--observed",
    is_flag=True,
    help="Apply the first three limits to the figure itself, and not to its 95% bound.",
)
@click.option(
    "--no-worse-than", metavar="REF", type=Name(), help="A run, or DATASET@VERSION, to compare with."
)
@click.option(
    "--margin",
    type=POSITIVE,
    help="How much worse still passes.  [default: 0.02 for a rate, and a tenth of REF's violations]",
)
@click.option(
    "--refit", is_flag=True, help="Give the current version thresholds of its own, at the same budgets."
)
@options.budgets
@click.option("--format", "form", type=click.Choice(["text", "json", "markdown"]), default="text")
@options.experiment
@options.no_build
@options.quiet
@options.out
def check(workspace: WorkspacePaths, form: str, **flags: Any) -> None:
    """Exit 1 unless every bar passes: the newest run of each suite, and the limits given here.

    Two versions of a dataset are compared at the shipped policy. With none, they are compared at the pair
    that `recommend` gives REF, at the same three budgets.
    """
    result = Workspace(workspace.root).check(**flags)
    if form == "json":
        print_json(is_held=result.is_held, bars=result.bars)
    elif form == "markdown":
        print(result.markdown)
    elif result.bars:
        show(result.passage)
    if not result.bars:
        raise ShieldmartError(str(result))
    if not result:
        raise ShieldmartError(
            f"Broken: {sum(not bar['is_held'] for bar in result.bars)} of {len(result.bars)} bars."
        )


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option("--no-build", is_flag=True, help="Show the marts and the report as they are, even if stale.")
@options.out
def serve(port: int, no_build: bool, workspace: WorkspacePaths) -> None:
    """Serve the report on 127.0.0.1, with every case behind it, and screens for labelling."""
    from shieldmart.cli.server import serve_report

    serve_report(workspace, port, no_build)


@click.command()
@click.argument("sql")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@options.no_build
@options.quiet
@options.out
def query(sql: str, form: str, no_build: bool, workspace: WorkspacePaths) -> None:
    """Run one read-only query on the marts, such as "from aggregates" or "show tables"."""
    from shieldmart.cli.query_output import print_table

    print_table(
        Workspace(workspace.root).query(sys.stdin.read() if sql == "-" else sql, no_build=no_build), form
    )
