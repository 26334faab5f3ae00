"""`shieldmart run`: episodes to records."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shieldmart.api.values import PROBABILITY, Name, Number
from shieldmart.cli import options
from shieldmart.cli.asking import SPEC, asking_flags
from shieldmart.cli.options import CommaSeparated
from shieldmart.cli.terminal import show
from shieldmart.judges import JEV_MODEL
from shieldmart.runner.plan import EPISODE_STEPS, plan
from shieldmart.runner.sim.rules import PRESETS, STANDING, rule_set
from shieldmart.store.configuration import Configuration
from shieldmart.store.workspace import WorkspacePaths

if TYPE_CHECKING:
    from shieldmart.judges.asking import Asking


@click.command()
@click.option(
    "--all", "everything", is_flag=True, help="Run with the shield off, the sweep, and no floor. Then report."
)
@click.option(
    "--mode", type=click.Choice(["off", "on", "shadow"]), help="Make one run. shadow is the same as off."
)
@click.option("--sweep", is_flag=True, help="Run five threshold pairs, from 0.1/0.9 to 0.5/0.5.")
@click.option("--report", is_flag=True, help="Also draw the report. Alone, it runs no episode.")
@options.seeds
@click.option(
    "--t-allow", type=PROBABILITY, help="Allow an action that scores under this.  [setting: default_t_allow]"
)
@click.option(
    "--t-block", type=PROBABILITY, help="Replace an action that scores over this.  [setting: default_t_block]"
)
@click.option(
    "--floor-s",
    type=Number(0),
    help="Remove actions whose time to collision is under this; 0 is off.  [setting: default_floor_s]",
)
@click.option(
    "--floors", type=CommaSeparated(Number(0)), help="Run with the shield on at each floor, such as 0,1,2."
)
@click.option("--zone-at-step", type=click.IntRange(0), help="Drop a work zone before this step.")
@click.option(
    "--rules",
    "presets",
    type=CommaSeparated(click.Choice(list(PRESETS))),
    default=",".join(STANDING),
    show_default="the first five",
    help=f"Preset rules, from {', '.join(PRESETS)}.",
)
@click.option("--rule", "texts", type=Name(), multiple=True, help="Add a rule in plain English. Repeatable.")
@click.option(
    "--jev",
    type=click.Choice(["auto", "live", "cache", "mock"]),
    default="auto",
    help="The judge. auto is live with TYPESAFE_API_KEY or --base-url; else mock, a simulated sensor.",
)
@click.option("--model", type=Name(), default=JEV_MODEL, help="The model for --jev live or cache.")
@click.option("--judge", "spec", metavar="SPEC", type=Name(), help=f"In place of --jev: {SPEC}.")
@click.option("--model-path", type=options.FILE, help="A DQN checkpoint in place of the built-in planner.")
@click.option(
    "--experiment",
    type=Name(),
    help="The experiment that these runs belong to.  [default: the judge's model id]",
)
@click.option("--max-steps", type=click.IntRange(1), default=EPISODE_STEPS, help="Shorten the episodes.")
@click.option("--no-build", is_flag=True, help="Write the records and stop.")
@asking_flags
@options.verbose
@options.quiet
@options.out
def run(
    everything: bool,
    mode: str | None,
    sweep: bool,
    report: bool,
    seeds: tuple[int, ...],
    t_allow: float | None,
    t_block: float | None,
    floor_s: float | None,
    floors: tuple[float, ...] | None,
    zone_at_step: int | None,
    presets: tuple[str, ...],
    texts: tuple[str, ...],
    jev: str,
    model: str,
    spec: str | None,
    model_path: Path | None,
    experiment: str | None,
    max_steps: int,
    no_build: bool,
    verbose: bool,
    asking: "Asking",
    workspace: WorkspacePaths,
) -> None:
    """Drive highway-env episodes under the shield, store them, and build the marts."""
    max_steps = min(max_steps, EPISODE_STEPS)
    configurations = []
    if everything or mode or sweep:
        asked = configuration_for(
            workspace, t_allow=t_allow, t_block=t_block, floor_s=floor_s, zone_at_step=zone_at_step
        )
        configurations = plan(asked, "all" if everything else mode, sweep, floors or ())
    mistakes = {
        "Say what to run: --all for everything, or --mode, --sweep or --report.": not (
            configurations or report
        ),
        "--report needs the marts. Leave out --no-build.": report and no_build,
        "--floors needs a shield-on run. Add --mode on or --sweep.": (
            floors and not any(configuration.shield_on for configuration in configurations)
        ),
        f"--zone-at-step must be under {max_steps}, where episodes end.": (zone_at_step or 0) >= max_steps,
        "--judge takes the place of --jev. Give one of them.": spec and jev != "auto",
    }
    for message, is_made in mistakes.items():
        if is_made:
            raise click.UsageError(message)

    stored: list[str] = []
    if configurations:
        from shieldmart.runner.sim.episode import Driver
        from shieldmart.runner.sim.judging import step_judge
        from shieldmart.runner.sim.policy import load_policy
        from shieldmart.runner.sim.runs import record_run, workers

        rules = rule_set(presets, texts, has_zone=zone_at_step is not None)
        policy = load_policy(model_path)
        with (
            step_judge(asking, rules, jev, model, spec) as judge,
            workers(asking.concurrency, is_local=judge.mode == "mock") as pool,
        ):
            experiment = experiment or judge.model
            described = {"experiment": experiment, "judge_spec": spec}
            for configuration in configurations:
                driver = Driver(configuration, rules, policy, judge, max_steps)
                stored.append(record_run(workspace, pool, driver, seeds, **described))
                click.echo(f"Stored the run {stored[-1]}")

    if not no_build:
        from shieldmart.plots.outputs import summarise
        from shieldmart.store.build import update_marts

        update_marts(workspace)
        show(
            summarise(
                workspace,
                experiment,
                draw=report or everything,
                is_verbose=verbose,
                new_runs=() if everything else stored,
            ).passage
        )


def configuration_for(workspace: WorkspacePaths, **flags: Any) -> Configuration:
    """Shield on, as the flags say, and else as the settings do."""
    from shieldmart.store.settings import load_settings

    settings = load_settings(workspace)
    default = Configuration(
        True, settings.default_t_allow, settings.default_t_block, settings.default_floor_s
    )
    asked = replace(default, **{name: value for name, value in flags.items() if value is not None})
    if asked.t_allow > asked.t_block:
        raise click.UsageError(
            f"--t-allow {asked.t_allow} is over --t-block {asked.t_block}. Lower the one or raise the other."
        )
    return asked
