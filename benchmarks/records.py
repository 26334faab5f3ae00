"""Seeded records of any size: five candidates and five rules a step."""

import math
from datetime import datetime, timedelta

import numpy as np
import pyarrow as pa

from benchmarks.step_logs import ACTIONS, EPISODE_STEPS, RULES
from shieldmart.runner.plan import plan
from shieldmart.store import records
from shieldmart.store.configuration import STAMP_FORMAT, Configuration
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths

STEPS_PER_WRITE = 25_000


def write_records(
    workspace: WorkspacePaths, steps: int, runs: int, episode_steps: int = EPISODE_STEPS, first_run: int = 0
) -> None:
    """Writes runs that cycle through the configurations of `run --all`.

    Each cycle is its own experiment, so every run is current.
    """
    dice = np.random.default_rng(first_run)
    configurations = plan(Configuration(True, 0.3, 0.7, 2), "all", sweep=False, floors=())
    for run in range(first_run, first_run + runs):
        experiment, turn = divmod(run, len(configurations))
        settings, created = configurations[turn], datetime(2026, 11, 1) + timedelta(seconds=run)
        seeds = np.arange(steps // episode_steps // runs)
        with records.draft(workspace, "runs") as folder:
            described = {"label": settings.label, "experiment": f"round {experiment}", "model": "jev-1.13.0"}
            folder.add("run", [vars(settings) | described | {"is_simulated": True}])
            rules = (
                {"constraint_id": r["id"], "rule_text": r["text"], "checker": r["checker"]} for r in RULES
            )
            folder.add("rules", [rule | {"rule_key": key} for key, rule in enumerate(rules)])
            for batch in np.array_split(seeds, math.ceil(steps / runs / STEPS_PER_WRITE)):
                _write_episodes(folder, dice, settings, batch, episode_steps)
            folder.commit(f"{created.strftime(STAMP_FORMAT)}_{settings.label}", created)


def _write_episodes(
    folder: records.Draft, dice: np.random.Generator, settings: Configuration, seeds: np.ndarray, length: int
) -> None:
    keys = dice.integers(2**62, size=len(seeds))

    def places(*below_step: int) -> tuple[dict[str, np.ndarray], list[np.ndarray]]:
        episode, step, *rest = (axis.ravel() for axis in np.indices((len(seeds), length, *below_step)))
        return {"episode_key": keys[episode], "step": step}, [episode, *rest]

    def one_of(values: tuple[str, ...], count: int) -> pa.Array:
        return pa.array(values).take(dice.integers(len(values), size=count))

    place, (episode,) = places()
    count = len(episode)
    steps = place | {
        "seed": seeds[episode],
        "episode_id": seeds[episode].astype(str),
        "decision": one_of(("allow", "fallback", "escalate"), count),
        "executed": one_of(ACTIONS, count),
        "judge_source": one_of(("live", "cache"), count),
        "latency_ms": dice.uniform(50, 200, count),
        "input_tokens": dice.integers(500, 900, count),
        "reward": dice.random(count),
        "crashed": dice.random(count) < 0.002,
    }
    folder.append("steps", with_values(pa.table(steps), floor_applied=settings.shield_on, **vars(settings)))

    place, (_, rank) = places(len(ACTIONS))
    count = len(rank)
    candidates = {"rank": rank, "action": pa.array(ACTIONS).take(rank), "q": dice.random(count)}
    folder.append("candidates", pa.table(place | candidates | {"is_floored": dice.random(count) < 0.02}))

    place, (_, rank, rule) = places(len(ACTIONS), len(RULES))
    p = dice.random(len(rank)) ** 8
    checks = {"rank": rank, "rule_key": rule, "p_violation": p, "ground_truth": dice.random(len(p)) < p}
    folder.append("checks", pa.table(place | checks))
