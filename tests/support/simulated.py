"""Stores draws from real episodes of the simulator as runs, for measuring how often an interval holds."""

import duckdb
import numpy as np
import pyarrow as pa

from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths


def store_draws(source, target, trials, size, is_paired=True):
    """Each trial is an experiment. Its runs share their seeds, or else have none and are drawn apart."""
    dice, database = np.random.default_rng([7, is_paired]), duckdb.connect()
    seeds = sorted({row["seed"] for row in source.records("steps")})
    shared = dice.choice(seeds, (trials, size))
    for folder in source.folders("runs"):
        for table in ("steps", "candidates", "checks"):
            database.execute(f"create or replace table {table} as from '{folder}/{table}.parquet'")
        database.execute("alter table candidates drop column facts")
        keys = dict(database.execute("select distinct seed, episode_key from steps").fetchall())
        (run,) = records.read_rows(folder / "run.parquet")
        for trial, drawn in enumerate(shared if is_paired else dice.choice(seeds, (trials, size))):
            draws = {"episode_key": [keys[seed] for seed in drawn], "place": np.arange(size)}
            database.register("draws", pa.table(draws | {"new_key": dice.integers(2**62, size=size)}))
            renamed = {
                "steps": f", place::text as episode_id, {'place' if is_paired else 'null'}::bigint as seed",
                "candidates": "",
                "checks": "",
            }
            with records.draft(WorkspacePaths(target.root), "runs") as draft:
                name = f"{'paired' if is_paired else 'unpaired'} {trial}"
                draft.add("run", [run | {"experiment": name}])
                draft.add("rules", records.read_rows(folder / "rules.parquet"))
                for table, columns in renamed.items():
                    sql = f"select {table}.* replace (new_key as episode_key{columns}) from {table}"
                    draft.append(
                        table, database.sql(f"{sql} join draws using (episode_key)").to_arrow_table()
                    )
                draft.commit(f"{name} {run['label']}", records.now())
