"""Times the episodes of `run --all` against stock highway-env stepping the same ones."""

import sys
import tempfile
import time

import duckdb
from highway_env.envs.highway_env import HighwayEnvFast

from benchmarks.measure import SHIELDMART, measure, print_row
from shieldmart.runner.sim.world import ACTIONS, CONFIG

EPISODES = "select seed, list(executed order by step) from read_parquet(?) group by episode_key, seed"


def main(seeds: str = "0-4") -> None:
    with tempfile.TemporaryDirectory() as home:
        run = ["run", "--all", "--jev", "mock", "--no-build", "--quiet", "--seeds", seeds, "--out", home]
        ours = measure([*SHIELDMART, *run]).seconds
        episodes = duckdb.execute(EPISODES, [f"{home}/records/runs/*/steps.parquet"]).fetchall()
    world, started = HighwayEnvFast(CONFIG), time.perf_counter()
    for seed, actions in episodes:
        world.reset(seed=seed)
        for action in actions:
            world.step(ACTIONS.index(action))
    stock = time.perf_counter() - started
    print_row("Episodes", "Stock (s)", "run --all (s)", "Speed-up")
    print_row(len(episodes), stock, ours, stock / ours)


if __name__ == "__main__":
    main(*sys.argv[1:])
