"""Commands that study a judge or a policy: `baseline`, `train` and `score-policy`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shieldmart.api.values import Name
from shieldmart.cli import options
from shieldmart.cli.asking import SPEC, asking_flags, dry_run
from shieldmart.cli.options import CommaSeparated
from shieldmart.cli.run import configuration_for
from shieldmart.cli.terminal import show
from shieldmart.runner.plan import EPISODE_STEPS
from shieldmart.store.workspace import WorkspacePaths

if TYPE_CHECKING:
    from shieldmart.judges.asking import Asking
    from shieldmart.judges.service import Service


@click.command()
@click.option(
    "--models", type=CommaSeparated(Name()), default="", help="Chat models to compare, separated by commas."
)
@click.option(
    "--judge",
    "specs",
    metavar="SPEC",
    type=Name(),
    multiple=True,
    help=f"A judge to compare: {SPEC}. Repeatable.",
)
@click.option("--checks", "size", type=click.IntRange(1), default=200, help="How many checks to draw.")
@click.option("--seed", type=int, default=0, help="The random seed for the sample.")
@dry_run
@options.experiment
@asking_flags
@options.quiet
@options.out
def baseline(
    models: tuple[str, ...],
    specs: tuple[str, ...],
    size: int,
    seed: int,
    dry_run: bool,
    experiment: str | None,
    asking: "Asking",
    workspace: WorkspacePaths,
) -> None:
    """Put a sample of labelled checks to other judges, and compare them with the logged one."""
    if not models and not specs:
        raise click.UsageError("Name the judges to compare, with --models or --judge.")
    from shieldmart.judges.baseline import describe, draw_sample, record_baseline
    from shieldmart.plots.outputs import summarise
    from shieldmart.reading.marts import current_marts
    from shieldmart.store.build import update_marts

    with current_marts(workspace, experiment) as marts:
        checks = draw_sample(marts.connection, marts.experiment["subject"], size, seed)
    judges: list[str | Service] = [*dict.fromkeys(specs), *map(asking.chat, models)]
    if dry_run:
        describe(asking, checks, judges)
        return
    record_baseline(asking, checks, judges)
    update_marts(workspace)
    show(summarise(workspace, experiment, draw=True).passage)


@click.command("score-policy")
@click.option("--model-path", type=options.FILE, help="A DQN checkpoint.  [default: the built-in planner]")
@options.seeds
@options.concurrency
@options.quiet
@options.out
def score_policy(
    model_path: Path | None,
    seeds: tuple[int, ...],
    concurrency: int,
    workspace: WorkspacePaths,
) -> None:
    """Drive a policy greedily, with no shield and no rules, and write <checkpoint>.eval.json."""
    from shieldmart.plots.outputs import write_policy_score
    from shieldmart.runner.sim.episode import Driver
    from shieldmart.runner.sim.mock import MockJudge
    from shieldmart.runner.sim.policy import load_policy
    from shieldmart.runner.sim.runs import record_run, workers
    from shieldmart.store.build import update_marts

    policy = load_policy(model_path)
    driver = Driver(configuration_for(workspace, shield_on=False), (), policy, MockJudge(), EPISODE_STEPS)
    unjudged = dict.fromkeys(("jev_mode", "model", "is_simulated"))
    with workers(concurrency, is_local=True) as pool:
        name = record_run(
            workspace, pool, driver, seeds, label="score", experiment="policy-scores", **unjudged
        )
    update_marts(workspace)
    subject = model_path or workspace.report / policy.name
    write_policy_score(workspace, name, str(model_path or policy.name), Path(f"{subject}.eval.json"))


@click.command()
@click.option(
    "--steps", type=click.IntRange(1), default=20_000, help="How many simulator steps to train for."
)
@click.option(
    "--model-path",
    type=click.Path(dir_okay=False, path_type=Path),
    default="dqn.zip",
    help="Where to save the checkpoint.",
)
@click.option("--seed", type=click.IntRange(0, 2**31), default=1000, help="The random seed for training.")
@options.seeds
@options.concurrency
@options.quiet
@options.out
@click.pass_context
def train(context: click.Context, /, steps: int, seed: int, **scoring: Any) -> None:
    """Train a DQN to drive, and score it on --seeds as `score-policy` does."""
    from shieldmart.runner.sim.dqn import train_dqn

    train_dqn(scoring["model_path"], steps, seed)
    context.invoke(score_policy, **scoring)
