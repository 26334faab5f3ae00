"""Commands that build the marts or read them."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec

import click

from shieldmart.cli import options
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import WorkspacePaths


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
@click.option("--spark", is_flag=True, help="Build on Spark, then publish its marts as metrics.duckdb.")
@options.out
def build(dbt_arguments: tuple[str, ...], spark: bool, workspace: WorkspacePaths) -> None:
    """Turn the records into marts with `dbt build`. Further arguments go to dbt."""
    from shieldmart.store.build import dbt
    from shieldmart.store.spark_exports import whole_exports

    if spark and not find_spec("pyspark"):
        raise ShieldmartError(
            "--spark needs its extra. In the Shieldmart checkout, run `pip install '.[spark]'`."
        )
    target = ["--target", "spark", "--exclude-resource-type", "unit_test"] if spark else []
    earlier = set(whole_exports(workspace))
    has_failed = dbt(workspace, "build", [*target, *dbt_arguments])
    # A partial build exports nothing, and an earlier export may be older than the published marts.
    has_exported = spark and set(whole_exports(workspace)) - earlier
    if has_failed or (has_exported and dbt(workspace, "run-operation", ["load_spark_marts"])):
        raise ShieldmartError("The build failed, for the reason above. The published marts are as they were.")


@click.command()
@click.option("--no-build", is_flag=True, help="Draw the marts as they are, even if they are stale.")
@click.option("--text/--no-text", "with_text", help="Quote the texts of items, actions and cases.")
@options.experiment
@options.quiet
@options.out
def report(
    no_build: bool,
    with_text: bool,
    experiment: str | None,
    progress: Callable[[str], None],
    workspace: WorkspacePaths,
) -> None:
    """Bring the marts up to date, and draw the figures, latest.json and the page."""
    from shieldmart.store.build import is_due, update_marts

    if not no_build and is_due(workspace):
        with ThreadPoolExecutor(1) as meanwhile:
            meanwhile.submit(import_module, "matplotlib.figure")  # This takes as long as a refresh.
            update_marts(workspace, progress)

    from shieldmart.plots.outputs import summarise

    summarise(workspace, experiment, draw=True, with_text=with_text)


@click.command()
@click.argument("name", type=options.Text(), required=False)
@options.budgets
@click.option("--rule", type=options.Text(), help="One rule of an experiment, or one group of a dataset.")
@options.form
@options.quiet
@options.out
def recommend(
    name: str | None,
    rule: str | None,
    form: str,
    progress: Callable[[str], None],
    workspace: WorkspacePaths,
    **budgets: float | None,
) -> None:
    """Say which judge to ship, and at which thresholds. Exit 1 if none is within budget.

    NAME is a dataset, an experiment or a run; the newest dataset or experiment unless given. A budget is a
    share, such as 0.05.
    """
    from shieldmart.cli.recommending import find_advice, print_recommendation
    from shieldmart.reading.subjects import fresh_marts

    with fresh_marts(workspace, progress) as marts:
        marts.rerun("budgets", budgets)
        advice = find_advice(marts, name, rule)
        print_recommendation(advice, form)
    if not advice.best["is_within_budget"]:
        sys.exit(1)


@click.command()
@click.option("--max-crash-rate", type=options.PROBABILITY, help="Of the default shield-on run.")
@click.option("--max-violations-per-episode", type=options.Number(0), help="Of the default shield-on run.")
@click.option("--max-ece", type=options.PROBABILITY, help="Of the pool and each predictions dataset.")
@click.option("--max-false-allow-bound", type=options.PROBABILITY, help="Of each gate.")
@click.option("--min-agreement", type=options.PROBABILITY, help="Of each pair of raters.")
@click.option("--min-pass-rate", type=options.PROBABILITY, help="Of each trusted line of a rubric.")
@click.option(
    "--observed", is_flag=True, help="Hold the first three against the figure itself, and not its 95% bound."
)
@click.option(
    "--no-worse-than", metavar="REF", type=options.Name(), help="A run, or DATASET@VERSION, to compare with."
)
@click.option(
    "--margin",
    type=options.Number(0, min_open=True),
    help="How much worse is no worse.  [default: 0.02 for a rate, and a tenth of REF's violations]",
)
@options.budgets
@options.form
@options.experiment
@options.out
def check(
    no_worse_than: str | None,
    margin: float | None,
    observed: bool,
    form: str,
    experiment: str | None,
    workspace: WorkspacePaths,
    **limits: float | None,
) -> None:
    """Exit 1 unless every bar holds: the newest run of each suite, and those given here.

    Two versions of a dataset are compared at the pair that `recommend` gives REF, at the same three budgets.
    """
    from shieldmart.cli.bars import check_bars
    from shieldmart.reading.marts import open_marts
    from shieldmart.store.published import staleness

    budgets = {name: limits.pop(name) for name in ("max_missed", "max_false_blocks", "max_escalated")}
    has_budget = any(budget is not None for budget in budgets.values())
    with open_marts(workspace, experiment) as marts:
        if reason := staleness(marts.connection, workspace):
            raise ShieldmartError(reason)
        if no_worse_than or marts.one("regressions"):
            flags = {"no_worse_than": no_worse_than, "margin": margin, "experiment": experiment}
            marts.rerun("budgets", budgets)
            marts.rerun("reference", flags | {"has_budget": has_budget or None})
        elif margin or has_budget:
            raise click.UsageError("--margin and the three budgets go with --no-worse-than.")
        given = {flag: limit for flag, limit in limits.items() if limit is not None}
        check_bars(marts, given, observed, form)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@options.out
def serve(port: int, workspace: WorkspacePaths) -> None:
    """Serve the report on 127.0.0.1, with every case behind it, and screens for labelling."""
    from shieldmart.cli.server import serve_report

    serve_report(workspace, port)


@click.command()
@click.argument("sql")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@options.out
def query(sql: str, form: str, workspace: WorkspacePaths) -> None:
    """Run one read-only query on the marts, such as "from aggregates" or "show tables"."""
    from shieldmart.cli.query_output import print_query
    from shieldmart.reading.marts import open_marts

    with open_marts(workspace) as marts:
        print_query(marts, sys.stdin.read() if sql == "-" else sql, form)
